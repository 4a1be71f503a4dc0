// An older core looks for a port's callbacks in devlink_ops. These are the ones that it knows.
//
// providers: mlx4 mlx5
// covers: struct devlink_ops mlx[45]_devlink_ops = \{(?![^;]*HAVE_DEVLINK_PORT_OPS)

@port@
identifier ops, f;
@@
 struct devlink_port_ops ops = { .port_type_set = f, };

@@
identifier port.f, ops;
expression value;
@@
 struct devlink_ops ops = {
 	.reload_up = value,
+#ifndef HAVE_DEVLINK_PORT_OPS
+	.port_type_set = f,
+#endif
 };

@@
identifier ops;
expression value;
@@
 struct devlink_ops ops = {
 	.eswitch_mode_get = value,
+#ifndef HAVE_DEVLINK_PORT_OPS
+	.port_function_hw_addr_get = mlx5_devlink_port_fn_hw_addr_get,
+	.port_function_hw_addr_set = mlx5_devlink_port_fn_hw_addr_set,
+#endif
 };

@@
identifier ops;
expression value;
@@
 struct devlink_ops ops = {
 	.port_new = value,
+#ifndef HAVE_DEVLINK_PORT_OPS
+	.port_del = mlx5_devlink_sf_port_del,
+	.port_fn_state_get = mlx5_devlink_sf_port_fn_state_get,
+	.port_fn_state_set = mlx5_devlink_sf_port_fn_state_set,
+#endif
 };
