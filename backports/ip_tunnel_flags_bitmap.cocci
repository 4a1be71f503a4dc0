// A tunnel's flags are a __be16 on an older kernel, where bit operations cannot reach them.
//
// providers: mlx5
// covers: \b(test|__set)_bit\((IP_TUNNEL_|[^;]*?\b(tun_flags|dst_opt_type)\b)

@@
expression flag, key;
@@
(
-test_bit
+rb_tunnel_flag_test
 (flag, key.tun_flags)
|
-test_bit
+rb_tunnel_flag_test
 (flag, key->tun_flags)
)

@@
identifier flag =~ "^IP_TUNNEL_";
expression flags, opts;
@@
(
-__set_bit
+rb_tunnel_flag_set
 (flag, flags)
|
-__set_bit
+rb_tunnel_flag_set
 (opts.dst_opt_type, flags)
)
