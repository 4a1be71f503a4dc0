// Older kernels cannot report it.
//
// providers: mlx5
// covers: ->tcp_data_split\b

@@
expression param, value;
@@
+#ifdef HAVE_ETHTOOL_TCP_DATA_SPLIT
 param->tcp_data_split = value;
+#endif
