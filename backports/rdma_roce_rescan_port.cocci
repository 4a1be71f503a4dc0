// An older core lets no driver drop GIDs. It drops those of a bond's former active port by
// itself, on the bonding driver's event, which is all that its own mlx5 relied on.
//
// providers: mlx5
// covers: \broce_del_all_netdev_gids\(
// optional: earlier releases of the baseline make no such call

@@
expression netdev;
@@
+#ifdef HAVE_RDMA_ROCE_RESCAN_PORT
 if (netdev) roce_del_all_netdev_gids(...);
+#endif
