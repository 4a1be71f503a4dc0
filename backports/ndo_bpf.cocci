// EL7's XDP request has no extack, and its table no such callback.
//
// providers: mana mlx5
// covers: \bbpf->extack|->ndo_bpf\b
// optional: an earlier mlx5 does not ask for the callback

@@
struct netdev_bpf *bpf;
@@
-bpf->extack
+rb_bpf_extack(bpf)

@@
expression ops;
@@
-ops->ndo_bpf
+rb_ndo_bpf(ops)
