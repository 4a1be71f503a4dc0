// Where no umem is a dma-buf, or none is pinned.
//
// providers: mlx5
// covers: ->is_dmabuf\b|\)->pinned\b|^static (void mlx5_ib_dmabuf_invalidate_cb|struct dma_buf_attach_ops)\b

@@
expression umem;
@@
(
-umem->is_dmabuf
+rb_umem_is_dmabuf(umem)
|
-to_ib_umem_dmabuf(umem)->pinned
+rb_umem_dmabuf_pinned(to_ib_umem_dmabuf(umem))
)

@@
@@
+#ifdef HAVE_IB_UMEM_DMABUF
 static void mlx5_ib_dmabuf_invalidate_cb(...) { ... }
+#endif

@@
identifier ops;
@@
+#ifdef HAVE_IB_UMEM_DMABUF
 static struct dma_buf_attach_ops ops = { ... };
+#endif
