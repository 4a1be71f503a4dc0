// Before packet offload, each offloaded state is of the one type, and no policy is.
// Earlier still, its direction is a flag.
//
// providers: mlx5
// covers: ->xso\.(type|dir)\b|->xdo\b

@@
expression x;
@@
(
-x->xso.type
+rb_xfrm_offload_type(x)
|
-x->xso.dir
+rb_xfrm_offload_dir(x)
|
-x->xdo
+rb_xfrm_policy_offload(x)
)
