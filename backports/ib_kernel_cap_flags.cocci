// Where both kinds of flag share one field, an assignment would wipe the others.
//
// providers: mlx4
// covers: ->kernel_cap_flags = 

@@
expression attr, flags;
@@
-attr->kernel_cap_flags = flags;
+rb_first_kernel_caps(attr, flags);
