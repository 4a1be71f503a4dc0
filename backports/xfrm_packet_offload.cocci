// Before packet offload, each offloaded state is of the one type, and no policy is.
//
// providers: mlx5
// covers: ->xso\.type\b|->xdo\b

@@
expression x;
@@
(
-x->xso.type
+rb_xfrm_offload_type(x)
|
-x->xdo
+rb_xfrm_policy_offload(x)
)
