// An older core has a call of its own to destroy a port's reporter. No file has both kinds.
//
// providers: mlx5
// covers: \bdevl(ink)?_health_reporter_destroy\((priv->[rt]x_|dl_port->|rpriv->)

@port@
@@
 \(devlink_port_health_reporter_create\|devl_port_health_reporter_create\)(...)

@depends on port@
@@
(
-devlink_health_reporter_destroy
+rb_devlink_port_reporter_destroy
|
-devl_health_reporter_destroy
+rb_devl_port_reporter_destroy
)
 (...)
