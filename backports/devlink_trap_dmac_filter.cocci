// Where no trap is registered, asking for the state of one logs an error.
//
// providers: mlx5
// covers: ^\s+mlx5e_apply_traps\(

@@
@@
+#ifdef HAVE_DEVLINK_TRAP_DMAC_FILTER
 mlx5e_apply_traps(...);
+#endif
