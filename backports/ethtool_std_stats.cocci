// Compiles out what fills the standard groups of statistics.
//
// providers: mlx5
// covers: \bstruct ethtool_(fec|eth_phy|eth_mac|eth_ctrl|rmon)_stats \*\w+[^;{]*\{|^static int fec_(num_lanes|active_mode)|\bmlx5e_rmon_ranges\[\]

@@
identifier f, stats;
identifier tag = { ethtool_fec_stats, ethtool_eth_phy_stats, ethtool_eth_mac_stats,
		   ethtool_eth_ctrl_stats, ethtool_rmon_stats };
type T;
@@
+#ifdef HAVE_ETHTOOL_STD_STATS
 T f(..., struct tag *stats, ...) { ... }
+#endif

@@
identifier f = { fec_num_lanes, fec_active_mode };
@@
+#ifdef HAVE_ETHTOOL_STD_STATS
 static int f(...) { ... }
+#endif

@@
identifier ranges;
@@
+#ifdef HAVE_ETHTOOL_STD_STATS
 static const struct ethtool_rmon_hist_range ranges[] = { ... };
+#endif
