// An older core goes by the callbacks that a device has.
//
// providers: mlx4
// covers: ->xdp_features\b

@@
expression dev, features;
@@
+#ifdef HAVE_XDP_FEATURES
 dev->xdp_features = features;
+#endif
