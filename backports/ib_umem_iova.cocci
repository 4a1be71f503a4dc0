// Where a umem does not keep the address that the device sees.
//
// providers: mlx5
// covers: \bumem->iova = |\bumem\.iova\b

@@
struct ib_umem *umem;
expression address;
@@
+#ifdef HAVE_IB_UMEM_IOVA
 umem->iova = address;
+#endif

@@
expression owner;
@@
-owner->umem.iova
+rb_umem_iova(&owner->umem)
