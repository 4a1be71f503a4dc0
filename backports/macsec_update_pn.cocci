// Without the flag, a changed packet number shows in the comparison with our own copy.
//
// providers: mlx5
// covers: ->sa\.update_pn\b

@@
expression ctx;
@@
 mlx5e_macsec_upd_txsa(...)
 {
 <...
-ctx->sa.update_pn
+rb_macsec_update_pn(ctx, tx_sa, ctx_tx_sa)
 ...>
 }

@@
expression ctx;
@@
 mlx5e_macsec_upd_rxsa(...)
 {
 <...
-ctx->sa.update_pn
+rb_macsec_update_pn(ctx, rx_sa, ctx_rx_sa)
 ...>
 }
