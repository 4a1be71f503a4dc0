// An older core refuses both by itself.
//
// providers: mlx5
// covers: \bhtb_qopt->(prio|quantum)\b

@@
expression opt;
@@
+#ifdef HAVE_HTB_OFFLOAD_QUANTUM
 if (opt->prio || opt->quantum) { ... }
+#endif
