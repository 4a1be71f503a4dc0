// The direct data path pins a dma-buf for a second device. Without that, do not offer it.
//
// providers: mlx5
// covers: (?<!REVOKE\) && )MLX5_CAP_GEN\([^,]+, data_direct\)
// optional: 6.10's drivers have no such code

@@
expression dev;
symbol data_direct;
@@
-MLX5_CAP_GEN(dev, data_direct)
+(IS_ENABLED(HAVE_IB_UMEM_DMABUF_REVOKE) && MLX5_CAP_GEN(dev, data_direct))
