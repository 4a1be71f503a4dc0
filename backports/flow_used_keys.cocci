// used_keys had 32 bits before 6.6.
//
// providers: mlx5
// covers: llx(\\n|\))",\s*(flow_rule->match\.)?dissector->used_keys

@@
expression dissector;
typedef u64;
@@
 \(netdev_dbg\|ct_dbg\)(...,
-	dissector->used_keys
+	(u64)dissector->used_keys
 )
