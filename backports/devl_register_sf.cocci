// A subfunction starts in part, and registers its other parameters when it is reloaded. An older
// core takes none by then, so there it starts whole.
//
// providers: mlx5
// covers: \bif \(MLX5_ESWITCH_MANAGER\(sf_dev->parent_mdev\)\)

@@
symbol sf_dev;
@@
 mlx5_sf_dev_probe(...)
 {
 <...
-MLX5_ESWITCH_MANAGER(sf_dev->parent_mdev)
+IS_ENABLED(HAVE_DEVL_REGISTER) && MLX5_ESWITCH_MANAGER(sf_dev->parent_mdev)
 ...>
 }
