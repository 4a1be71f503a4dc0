// AF_XDP's transmit metadata has no place in an older net_device.
//
// providers: mlx5
// covers: ->xsk_tx_metadata_ops\b

@@
expression dev, ops;
@@
+#ifdef HAVE_XSK_TX_METADATA
 dev->xsk_tx_metadata_ops = ops;
+#endif
