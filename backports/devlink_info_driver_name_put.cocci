// An older core leaves it to the driver to say its name in "devlink dev info".
//
// providers: mlx5
// covers: \bmlx5_devlink_info_get\(struct(?![^}]*rb_devlink_info_name_put)

@@
identifier devlink, req, extack;
statement other, first;
@@
 mlx5_devlink_info_get(struct devlink *devlink, struct devlink_info_req *req,
 		       struct netlink_ext_ack *extack)
 {
 ... when != other
+err = rb_devlink_info_name_put(req, KBUILD_MODNAME);
+if (err)
+	return err;
 first
 ... when any
 }
