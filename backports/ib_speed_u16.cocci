// The driver writes a speed of 16 bits, which an older core keeps in 8.
//
// providers: mlx5
// covers: &props->active_speed\b

@@
identifier f;
expression attr;
expression list before, after;
symbol rb_speed;
@@
-f(before, &attr->active_speed, after)
+rb_fill_speed(attr, f(before, rb_speed, after))
