// Report no speed that the core cannot name.
//
// providers: mlx5
// covers: \bIB_SPEED_XDR\b

@@
expression cond, flags;
@@
+#ifdef HAVE_IB_SPEED_XDR
 if (cond && flags & IB_PORT_EXTENDED_SPEEDS2_SUP) { ... }
+#endif
