// Flow steering registers its parameter anew at every reload and recovery. An older core takes
// parameters only while the instance is not registered, so there it lives as long as the
// steering state that it reads. Before 5.1 the core reads it when it comes and goes, too.
//
// providers: mlx5
// covers: \bdevl_params_(un)?register\(priv_to_devlink\(dev\), mlx5_fs_params\b
// covers: ^(int|void) mlx5_fs_core_(alloc|free)\(.*\n\{(?!(?s:(?!\n\}).)*register_once)

@@
symbol mlx5_fs_params;
expression devlink;
@@
(
-devl_params_register
+rb_devl_params_register_on_load
|
-devl_params_unregister
+rb_devl_params_unregister_on_unload
)
 (devlink, mlx5_fs_params, ...)

@alloc@
identifier dev, steering;
@@
 mlx5_fs_core_alloc(struct mlx5_core_dev *dev)
 {
 ...
 dev->priv.steering = steering;
+err = rb_devl_params_register_once(priv_to_devlink(dev), mlx5_fs_params);
+if (err) {
+	kfree(steering);
+	mlx5_ft_pool_destroy(dev);
+	mlx5_cleanup_fc_stats(dev);
+	return err;
+}
 ...
 }

@depends on alloc@
identifier dev;
expression steering;
@@
 mlx5_fs_core_free(struct mlx5_core_dev *dev)
 {
 ...
+rb_devl_params_unregister_once(priv_to_devlink(dev), mlx5_fs_params);
 kmem_cache_destroy(steering->ftes_cache);
 ...
 }
