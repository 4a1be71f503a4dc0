// A hint that an older core has no field for.
//
// providers: mlx5
// covers: ->max_sgl_rd\b

@@
expression attr, limit;
@@
+#ifdef HAVE_IB_MAX_SGL_RD
 attr->max_sgl_rd = limit;
+#endif
