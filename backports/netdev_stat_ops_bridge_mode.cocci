// The driver checked the length of a bridge's mode until the core took that over, with 6.5. No
// header shows whether a kernel has followed, so the probe is a later one.
//
// providers: mlx5
// covers: \bmode = nla_get_u16\(

@@
identifier mode;
expression attr;
@@
 mlx5e_bridge_setlink(...)
 {
 <...
 mode =
-	nla_get_u16(attr)
+	IS_ENABLED(HAVE_NETDEV_STAT_OPS) || nla_len(attr) >= sizeof(mode) ? nla_get_u16(attr) : BRIDGE_MODE_UNDEF
 ;
 ...>
 }
