// On an older core, the driver sets its port's type, and says which port a netdev belongs to.
// Without the latter, mlx5's interfaces would lose the "np0" of their names.
//
// providers: mlx4 mlx5
// covers: \b(un)?register_netdev\(|netdev->devlink_port\b
// covers: struct net_device_ops mlx5e_netdev_ops\w* = \{(?![^;]*ndo_get_devlink_port)

@@
@@
(
-register_netdev
+rb_register_netdev
|
-unregister_netdev
+rb_unregister_netdev
)
 (...)

@@
expression owner;
@@
-owner->netdev->devlink_port
+rb_netdev_devlink_port(owner->netdev)

@@
identifier ops =~ "^mlx5e_netdev_ops";
expression value;
@@
 struct net_device_ops ops = {
 	.ndo_open = value,
+#ifndef HAVE_NETDEV_DEVLINK_PORT
+	.ndo_get_devlink_port = rb_netdev_devlink_port,
+#endif
 };
