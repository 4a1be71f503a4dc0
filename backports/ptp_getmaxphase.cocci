// adjphase relies on the core to check its range, so both go together.
//
// providers: mlx5
// covers: \.(getmaxphase|adjphase)\s*=
// covers: \bint mlx5_ptp_adjphase\b

@getmaxphase@
identifier ops, f;
@@
 struct ptp_clock_info ops = {
+#ifdef HAVE_PTP_GETMAXPHASE
 	.getmaxphase = f,
+#endif
 };

@adjphase@
identifier ops, f;
@@
 struct ptp_clock_info ops = {
+#ifdef HAVE_PTP_GETMAXPHASE
 	.adjphase = f,
+#endif
 };

@@
identifier adjphase.f;
type T;
@@
+#ifdef HAVE_PTP_GETMAXPHASE
 static T f(...) { ... }
+#endif
