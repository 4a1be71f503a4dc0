// Pass the verbs callbacks whose signatures have changed through compat/include/rb/verbs.h.
//
// providers: mana mlx4 mlx5
// covers: \.(create_cq|reg_user_mr_dmabuf)\s*=\s*\w+,

@cq@
identifier ops, f;
declarer name RB_DEFINE_CREATE_CQ;
@@
+#include <rb/verbs.h>
+RB_DEFINE_CREATE_CQ(f);
 static const struct ib_device_ops ops = {
 	.create_cq =
-		f
+		rb_create_cq(f)
 	,
 };

@dmabuf@
identifier ops, f;
declarer name RB_DEFINE_REG_DMABUF;
@@
+RB_DEFINE_REG_DMABUF(f);
 static const struct ib_device_ops ops = {
 	.reg_user_mr_dmabuf =
-		f
+		rb_reg_dmabuf(f)
 	,
 };
