// The driver switches two callbacks off at run time, and reads the features that the admin chose.
// An older core has none of the three.
//
// providers: mlx5
// covers: \bconfig->resume\b|\bvdpa_ops\.(resume|get_vq_desc_group) = |->device_features\b

@@
expression vdev;
@@
-vdev.config->resume
+rb_vdpa_can_resume(vdev.config)

@@
expression owner;
@@
+#ifdef HAVE_VDPA_RESUME
 if (...) owner->vdpa_ops.resume = NULL;
+#endif

@@
expression owner;
@@
+#ifdef HAVE_VDPA_DESC_GROUP
 if (...) owner->vdpa_ops.get_vq_desc_group = NULL;
+#endif

@@
expression config;
@@
-config->device_features
+rb_vdpa_wanted_features(config)
