// Compiles out the offload of an action by itself.
//
// providers: mlx5
// covers: \bstruct flow_offload_action \*\w+[^;{]*\{|\bTC_SETUP_ACT\b|\bact->hw_index\b

@@
identifier f, action;
type T;
@@
+#ifdef HAVE_FLOW_OFFLOAD_ACTION
 T f(..., struct flow_offload_action *action, ...) { ... }
+#endif

@@
expression priv, data;
@@
 switch (...) {
+#ifdef HAVE_FLOW_OFFLOAD_ACTION
 case TC_SETUP_ACT:
 	return mlx5e_rep_indr_setup_act(priv, data);
+#endif
 }

@@
symbol act;
@@
-act->hw_index
+rb_flow_action_index(act)
