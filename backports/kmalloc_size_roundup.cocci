// mlx5 leaves out the room to align its descriptors, trusting kmalloc() to do so. Before 5.4 it does
// not where slabs are debugged, and no header shows whether a kernel does.
//
// optional: an earlier mlx5 always leaves the room
//
// providers: mlx5
// covers: if \(is_power_of_2\(MLX5_UMR_ALIGN\) && add_size\)

@@
expression room;
@@
+#ifdef HAVE_KMALLOC_SIZE_ROUNDUP
 if (is_power_of_2(MLX5_UMR_ALIGN) && room) { ... }
+#endif
