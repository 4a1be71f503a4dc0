// Compiles out a callback that the kernel has no slot for.
//
// optional: earlier releases of the baseline have no such callback
//
// providers: mlx5
// covers: ^static int mlx5_dpll_clock_quality_level_get\(

@@
@@
+#ifdef HAVE_DPLL_CLOCK_QUALITY
 static int mlx5_dpll_clock_quality_level_get(...) { ... }
+#endif
