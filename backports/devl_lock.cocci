// Recovery from a fatal error expects the core to hold the instance lock. The reporters of the
// queues do not: they run under the RTNL lock, which comes after it.
//
// providers: mlx5
// covers: \breturn mlx5_health_try_recover\(

@@
expression dev;
@@
 return
-	mlx5_health_try_recover(dev)
+	rb_devl_locked(priv_to_devlink(dev), mlx5_health_try_recover(dev))
 ;
