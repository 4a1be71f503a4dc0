// These bits would lie past the end of an older core's link mode masks.
//
// providers: mlx5
// covers: \bETHTOOL_LINK_MODE_800000

@@
@@
+#ifdef HAVE_ETHTOOL_800G
 MLX5_BUILD_PTYS2ETHTOOL_CONFIG(..., ETHTOOL_LINK_MODE_800000baseCR8_Full_BIT, ...);
+#endif
