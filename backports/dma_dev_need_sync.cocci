// An older kernel keeps this answer in the AF_XDP pool.
//
// providers: mlx5
// covers: \bdma_dev_need_sync\(

@@
expression rq;
@@
-dma_dev_need_sync(rq->pdev)
+rb_xsk_need_sync(rq->xsk_pool, rq->pdev)
