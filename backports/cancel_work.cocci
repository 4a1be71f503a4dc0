// Where a work cannot be cancelled without waiting for it, this one is never queued: as in the
// in-box driver, the tracer then keeps its strings until the next reload.
//
// providers: mlx5
// covers: \b(cancel_work\(|queue_work\([^,]+, )&tracer->update_db_work

@@
expression tracer;
@@
+#ifdef HAVE_CANCEL_WORK
 cancel_work(&tracer->update_db_work);
+#endif

@@
expression queue, tracer;
@@
+#ifdef HAVE_CANCEL_WORK
 queue_work(queue, &tracer->update_db_work);
+#endif
