// Where no counter can be switched on, the optional ones are not listed.
//
// providers: mlx5
// covers: \bstats->is_disabled\b|\.modify_hw_stat\b|^static int mlx5_ib_modify_stat\(|num_op_counters = num_op_counters

@@
expression counters, count;
@@
 counters->num_op_counters =
-	count
+	rb_optional_counters(count)
 ;

@@
expression bit, stats;
@@
-set_bit(bit, stats->is_disabled);
+rb_disable_counter(stats, bit);

@@
identifier ops;
expression value;
@@
 struct ib_device_ops ops = {
+#ifdef HAVE_IB_STAT_DESC
 	.modify_hw_stat = value,
+#endif
 };

@@
@@
+#ifdef HAVE_IB_STAT_DESC
 static int mlx5_ib_modify_stat(...) { ... }
+#endif
