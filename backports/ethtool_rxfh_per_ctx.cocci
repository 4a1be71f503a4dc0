// An older core passes a context's key and fields on without being told that it may.
//
// providers: mlx5
// covers: \.rxfh_per_ctx_(key|fields)\b
// optional: 6.10's drivers have no such code

@rxfh_per_ctx_key@
identifier ops;
expression value;
@@
 struct ethtool_ops ops = {
+#ifdef HAVE_ETHTOOL_RXFH_PER_CTX_KEY
 	.rxfh_per_ctx_key = value,
+#endif
 };

@rxfh_per_ctx_fields@
identifier ops;
expression value;
@@
 struct ethtool_ops ops = {
+#ifdef HAVE_ETHTOOL_RXFH_PER_CTX_FIELDS
 	.rxfh_per_ctx_fields = value,
+#endif
 };
