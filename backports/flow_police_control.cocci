// Where the kernel does not tell what a policer does, a filter cannot have one. A port's rate
// limit is taken as it comes, as by the in-box driver.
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
expression err;
@@
+#ifdef HAVE_FLOW_POLICE_CONTROL
 err = tc_matchall_police_validate(...);
 if (err) return err;
+#endif
