// The drivers' tunnel callbacks wait for the firmware, and an older core must be told so.
//
// providers: mlx4 mlx5
// covers: \bflags\s*=\s*UDP_TUNNEL_NIC_INFO_

@@
identifier info;
expression value;
@@
 struct udp_tunnel_nic_info info = {
 	.flags =
-	value
+	rb_udp_tunnel_flags(value)
 	,
 };

@@
expression priv, value;
@@
 priv->nic_info.flags =
-	value
+	rb_udp_tunnel_flags(value)
 ;
