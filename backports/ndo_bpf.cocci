// EL7's XDP request has no extack.
//
// providers: mana
// covers: \bbpf->extack

@@
struct netdev_bpf *bpf;
@@
-bpf->extack
+rb_bpf_extack(bpf)
