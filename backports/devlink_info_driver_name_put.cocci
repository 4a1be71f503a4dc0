// An older core leaves it to the driver to say its name in "devlink dev info".
//
// providers: mlx5
// covers: \bmlx5_devlink_info_get\(struct(?![^}]*rb_devlink_info_name_put)

@@
identifier devlink, req, extack;
@@
 mlx5_devlink_info_get(struct devlink *devlink, struct devlink_info_req *req,
 		       struct netlink_ext_ack *extack)
 {
 ...
+err = rb_devlink_info_name_put(req, KBUILD_MODNAME);
+if (err)
+	return err;
 if (!mlx5_core_is_pf(...))
 	return 0;
 ...
 }
