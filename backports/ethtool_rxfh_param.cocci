// Give an older core its own RSS callbacks, and separate ones for further contexts.
//
// providers: mana mlx4 mlx5
// covers: \.[gs]et_rxfh\s*=\s*\w+,|\.cap_rss_ctx_supported\b

@contexts@
identifier ops;
@@
 struct ethtool_ops ops = {
+#ifdef HAVE_ETHTOOL_RXFH_PARAM
 	.cap_rss_ctx_supported = true,
+#endif
 };

@depends on contexts@
identifier contexts.ops, get, set;
@@
 struct ethtool_ops ops = {
+#ifndef HAVE_ETHTOOL_RXFH_PARAM
+	.get_rxfh_context = rb_rxfh_context(get),
+	.set_rxfh_context = rb_rxfh_context(set),
+#endif
 	.get_rxfh = get,
 	.set_rxfh = set,
 };

@plain@
identifier ops, get, set;
@@
 struct ethtool_ops ops = {
 	.get_rxfh =
-		get
+		rb_rxfh(get)
 	,
 	.set_rxfh =
-		set
+		rb_rxfh(set)
 	,
 };

@@
identifier plain.get;
declarer name RB_DEFINE_GET_RXFH;
@@
 get(...) { ... }
+RB_DEFINE_GET_RXFH(get);

@@
identifier plain.set;
declarer name RB_DEFINE_SET_RXFH;
@@
 set(...) { ... }
+RB_DEFINE_SET_RXFH(set);
