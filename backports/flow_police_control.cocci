// Where the kernel does not tell what a policer does, a filter cannot have one. A port's rate
// limit is taken as it comes, as by the in-box driver, unless it is in packets, which the device
// would take for no limit at all.
//
// providers: mlx5
// covers: \[FLOW_ACTION_POLICE\] = &|\btc_matchall_police_validate\(

@@
identifier acts;
expression police;
@@
 struct mlx5e_tc_act *acts[...] = {
+#ifdef HAVE_FLOW_POLICE_CONTROL
 	[FLOW_ACTION_POLICE] = police,
+#endif
 };

@@
@@
+#ifdef HAVE_FLOW_POLICE_CONTROL
 static int tc_matchall_police_validate(...) { ... }
+#endif

@@
expression err, actions, act, extack;
@@
+#ifdef HAVE_FLOW_POLICE_CONTROL
 err = tc_matchall_police_validate(actions, act, extack);
 if (err) return err;
+#else
+if (rb_police_counts_packets(act)) {
+	NL_SET_ERR_MSG_MOD(extack, "A port cannot be limited in packets per second");
+	return -EOPNOTSUPP;
+}
+#endif
