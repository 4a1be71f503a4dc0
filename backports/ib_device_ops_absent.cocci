// What rb/verbs_absent.h describes.
//
// providers: mlx5
// covers: \bibmr(->|\.)(type|sig_attrs)\b|\.integrity_en\b|\b(ib)?qp->counter\b|\bmr->umem->is_odp\b
// covers: if \(MLX5_CAP_GEN\(mdev, sho\)\)|max_pi_fast_reg|\.use_cq_dim\b|\bif \(!uhw\) \{\s*props->odp_caps

@@
struct ib_mr *ibmr;
expression pi;
@@
+#ifdef HAVE_IB_DEVICE_OPS
 if (pi)
	ibmr->sig_attrs->meta_length = ...;
 else
	ibmr->sig_attrs->meta_length = ...;
+#endif

@@
struct ib_mr *mr;
struct ib_qp *qp;
expression owner;
@@
(
-mr->type
+rb_mr_type(mr)
|
-owner->ibmr.type
+rb_mr_type(&owner->ibmr)
|
-owner->ibmr.sig_attrs
+rb_mr_sig_attrs(owner->ibmr)
|
-owner->ibqp.integrity_en
+rb_qp_integrity(owner->ibqp)
|
-qp->counter
+rb_qp_counter(qp)
|
-owner->umem->is_odp
+rb_umem_is_odp(owner->umem)
)

@@
expression mdev;
@@
+#ifdef HAVE_IB_DEVICE_OPS
 if (MLX5_CAP_GEN(mdev, sho)) { ... }
+#endif

@@
expression props;
@@
+#ifdef HAVE_IB_DEVICE_OPS
 props->max_pi_fast_reg_page_list_len = ...;
+#endif

@@
expression props;
identifier uhw;
@@
+#ifdef HAVE_IB_DEVICE_OPS
 if (!uhw) { props->odp_caps.per_transport_caps.rc_odp_caps &= ...; ... }
+#endif

@@
expression dev;
@@
+#ifdef HAVE_IB_DEVICE_OPS
 dev.use_cq_dim = true;
+#endif
