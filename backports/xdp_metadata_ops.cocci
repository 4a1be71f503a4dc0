// Leave out receive hints. mlx5 must then not store what they read: behind an AF_XDP buffer,
// an older core keeps its DMA addresses in that very place.
//
// providers: mlx4 mlx5
// covers: ->xdp_metadata_ops\b|\bmxbuf->(rq|cqe) = 

@@
expression dev, ops;
@@
+#ifdef HAVE_XDP_METADATA_OPS
 dev->xdp_metadata_ops = ops;
+#endif

@@
struct mlx5e_xdp_buff *buff;
identifier member = { rq, cqe };
expression value;
@@
-buff->member = value;
+rb_xdp_hint_set(buff->member, value);
