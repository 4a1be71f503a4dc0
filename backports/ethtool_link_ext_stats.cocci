// The count of link-down events has no callback in an older core.
//
// providers: mlx5
// covers: \.get_link_ext_stats\b

@get_link_ext_stats@
identifier ops;
expression value;
@@
 struct ethtool_ops ops = {
+#ifdef HAVE_ETHTOOL_LINK_EXT_STATS
 	.get_link_ext_stats = value,
+#endif
 };
