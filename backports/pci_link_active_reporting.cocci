// Where the kernel has not noted it.
//
// providers: mlx5
// covers: ->link_active_reporting\b

@@
expression bridge;
@@
-bridge->link_active_reporting
+rb_link_active_reporting(bridge)
