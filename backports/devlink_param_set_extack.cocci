// An older core calls a parameter's set callback without an extack.
//
// providers: mlx4 mlx5
// covers: devlink_param_gset_ctx \*\w+,\s*struct netlink_ext_ack \*\w+\)(?>(?s:.*?)\n\})(?!\s*RB_DEFINE_PARAM_SET)

@set@
identifier f, devlink, id, ctx, extack;
declarer name RB_DEFINE_PARAM_SET;
typedef u32;
@@
 f(struct devlink *devlink, u32 id, struct devlink_param_gset_ctx *ctx,
   struct netlink_ext_ack *extack) { ... }
+RB_DEFINE_PARAM_SET(f);

@@
identifier set.f;
@@
 \(DEVLINK_PARAM_GENERIC\|DEVLINK_PARAM_DRIVER\)(...,
-	f
+	rb_param_set(f)
 	, ...)
