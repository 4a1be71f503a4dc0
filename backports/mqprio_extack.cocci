// An older core takes the error without the text.
//
// providers: mlx5
// covers: \bmqprio->extack\b
// optional: 6.10's drivers have no such code

@@
struct tc_mqprio_qopt_offload *mqprio;
@@
+#ifdef HAVE_MQPRIO_EXTACK
 NL_SET_ERR_MSG_MOD(mqprio->extack, ...);
+#endif
