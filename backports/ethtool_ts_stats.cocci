// Time stamping statistics have no callback in an older core.
//
// providers: mlx5
// covers: \.get_ts_stats\b
// covers: \bvoid mlx5e_get_ts_stats\b

@get_ts_stats@
identifier ops, f;
@@
 struct ethtool_ops ops = {
+#ifdef HAVE_ETHTOOL_TS_STATS
 	.get_ts_stats = f,
+#endif
 };

@@
identifier get_ts_stats.f;
type T;
@@
+#ifdef HAVE_ETHTOOL_TS_STATS
 static T f(...) { ... }
+#endif
