// Routes before nexthop objects and IPv6 gateways.
//
// providers: mlx5
// covers: \bfi->nh\b|->rt_gw_family\b

@@
expression fi;
@@
-fi->nh
+rb_fib_nexthop_object(fi)

@@
expression rt;
@@
-rt->rt_gw_family
+rb_rt_gw_family(rt)
