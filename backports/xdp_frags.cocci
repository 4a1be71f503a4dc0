// mlx5 collects the fragments of a large packet in an XDP buffer, even without a program.
//
// providers: mlx5
// covers: ->xdp_frags_size\b|->xdp_has_frags\b|= xdp_get_shared_info_from_buff\(

@@
expression info;
@@
-info->xdp_frags_size
+rb_xdp_frags_size(info)

@@
expression prog;
@@
-prog->aux->xdp_has_frags
+rb_xdp_prog_takes_frags(prog)

@@
expression info;
@@
 info =
-	xdp_get_shared_info_from_buff
+	rb_xdp_begin_frags
 (...);
