// An older core does not tell actions apart. rb/flow_ct.h says how connection tracking does
// without. No filter may be marked as counted by its actions, since the core asks only for the
// filter's own statistics.
// Restoring a chain needs CONFIG_NET_TC_SKB_EXT, which older kernels let mlx5 do without.
//
// providers: mlx5
// covers: \b(fl_)?act->cookie\b|->use_act_stats\b|tc_skb_ext->act_miss
// covers: \bflow_flag_set\(\w+, USE_ACT_STATS\)|\bact->miss_cookie\b
// covers: ^parse_tc_actions\((?!(?s:(?!\n\}).)*rb_flow_track_first)

@@
expression attr, act;
@@
 attr->ct_attr.act_miss_cookie =
-	act->miss_cookie
+	rb_flow_miss_cookie(act, attr->chain)
 ;

@@
iterator name flow_action_for_each;
identifier actions;
symbol attr, flow;
@@
 parse_tc_actions(..., struct flow_action *actions)
 {
 ...
 list_add(&attr->list, &flow->attrs);
+if (!rb_flow_track_first(actions, extack))
+	return -EOPNOTSUPP;
 flow_action_for_each(...) { ... }
 ...
 }

@@
expression cookies, i, act;
@@
+#ifdef HAVE_FLOW_ACTION_COOKIE
 cookies[i] = act->cookie;
+#endif

@@
expression flow;
@@
+#ifdef HAVE_FLOW_ACTION_COOKIE
 flow_flag_set(flow, USE_ACT_STATS);
+#endif

@@
expression f;
@@
+#ifdef HAVE_FLOW_ACTION_COOKIE
 f->use_act_stats = true;
+#endif

@@
identifier f, act;
@@
 int f(..., struct flow_offload_action *act)
 {
 <...
-&act->cookie
+rb_flow_offload_cookie(act)
 ...>
 }

@@
expression ext, cookie;
@@
-if (cookie) {
-	ext->act_miss_cookie = cookie;
-	ext->act_miss = 1;
-} else {
-	ext->chain = chain;
-}
+rb_tc_skb_ext_set(ext, cookie, chain);

@exists@
expression cookie;
@@
 if (
-	chain || cookie
+	IS_ENABLED(CONFIG_NET_TC_SKB_EXT) && (chain || cookie)
 ) {
 ... when any
 tc_skb_ext = tc_skb_ext_alloc(...);
 ... when any
 }
