// Per-queue statistics have no place in an older net_device.
//
// providers: mlx4 mlx5
// covers: ->stat_ops\b
// optional: 6.10's drivers have no such code

@@
expression dev, ops;
@@
+#ifdef HAVE_NETDEV_STAT_OPS
 dev->stat_ops = ops;
+#endif
