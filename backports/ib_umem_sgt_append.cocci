// A umem's table of pages, wherever the kernel keeps it.
//
// providers: mlx4 mlx5
// covers: ->sgt_append\.sgt\b

@@
expression umem;
@@
-&umem->sgt_append.sgt
+(&rb_umem_sgt(umem))

@@
expression umem;
@@
-umem->sgt_append.sgt
+rb_umem_sgt(umem)
