// A function's number of event queues has no callbacks in an older core.
//
// providers: mlx5
// covers: \.port_fn_max_io_eqs_[gs]et\b

@@
identifier ops;
identifier member = { port_fn_max_io_eqs_get, port_fn_max_io_eqs_set };
expression value;
@@
 struct devlink_port_ops ops = {
+#ifdef HAVE_DEVLINK_PORT_MAX_IO_EQS
 	.member = value,
+#endif
 };
