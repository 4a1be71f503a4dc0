// An older core wants the context that an on-demand region belongs to, and has no notifier in it.
// See rb/umem_odp.h.
//
// providers: mlx5
// covers: \bib_umem_odp_(get|alloc_implicit)\(|\bstruct ib_umem_odp, notifier\)
// covers: \bmlx5_mn_ops = \{[^}]*\};\n(?!\s*RB_ODP_NOTIFIER)

@@
identifier f, pd;
@@
 f(struct ib_pd *pd, ...)
 {
 <...
-ib_umem_odp_get(
+rb_umem_odp_get(pd,
 ...)
 ...>
 }

@@
identifier f, pd;
@@
 f(struct mlx5_ib_pd *pd, ...)
 {
 <...
-ib_umem_odp_alloc_implicit(
+rb_umem_odp_alloc_implicit(&pd->ibpd,
 ...)
 ...>
 }

@@
expression interval;
symbol notifier;
@@
-container_of(interval, struct ib_umem_odp, notifier)
+rb_umem_odp_of(interval)

@@
identifier ops;
declarer name RB_ODP_NOTIFIER;
@@
 const struct mmu_interval_notifier_ops ops = { ... };
+RB_ODP_NOTIFIER(ops);
