// The driver refuses this match, which an older core cannot ask for.
//
// providers: mlx5
// covers: ->l2_miss\b

@@
expression mask;
@@
+#ifdef HAVE_FLOW_L2_MISS
 if (mask->l2_miss) { ... }
+#endif
