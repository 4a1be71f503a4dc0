// Where the core picks no slave of a bond.
//
// providers: mlx5
// covers: ->xmit_slave\b|\.lag_flags\b

@@
expression attr;
@@
-attr->xmit_slave
+rb_xmit_slave(attr)

@@
expression dev, flags;
@@
+#ifdef HAVE_IB_AH_INIT_ATTR
 dev.lag_flags = flags;
+#endif
