// Where a port has one word of capabilities.
//
// providers: mlx5
// covers: \bprops->port_cap_flags2\b

@@
struct ib_port_attr *props;
@@
-props->port_cap_flags2
+rb_port_cap_flags2(props)
