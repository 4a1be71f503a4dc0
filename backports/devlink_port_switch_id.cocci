// Where a devlink port has a number, and no switch.
//
// providers: mlx5
// covers: attrs\.(switch_id|phys\.port_number)\b

@@
expression attrs;
@@
(
-attrs.phys.port_number
+rb_port_number(attrs)
|
-attrs.switch_id
+rb_switch_id(attrs)
)
