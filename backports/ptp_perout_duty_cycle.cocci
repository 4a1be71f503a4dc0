// 5.9 lets a periodic output have a pulse width.
//
// providers: mlx5
// covers: \bperout\.on\b

@@
expression request;
@@
-request->perout.on
+rb_perout_on(request->perout)
