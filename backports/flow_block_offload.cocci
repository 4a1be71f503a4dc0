// Where a block's callbacks always run under the RTNL.
//
// providers: mlx5
// covers: ->unlocked_driver_cb = true;\s*return flow_block_cb_setup_simple

@@
expression offload;
@@
-offload->unlocked_driver_cb = true;
+rb_block_needs_no_rtnl(offload);
