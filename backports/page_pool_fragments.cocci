// mlx5 shares each pool page between packets by counting fragments. An older pool must be told
// so, and an older XDP core ignores the count. Both compile unchanged, and corrupt memory.
//
// providers: mlx5
// covers: \.flags\s*=(?![^;]*RB_PP_FLAG_PAGE_FRAG)[^;]*\bPP_FLAG_DMA_MAP\b|\bxdp_do_redirect\(

@@
struct page_pool_params params;
expression value;
@@
 params.flags =
-	value
+	value | RB_PP_FLAG_PAGE_FRAG
 ;

@redirect@
@@
-xdp_do_redirect
+rb_xdp_do_redirect_fragments
 (...)

@depends on redirect@
@@
 #include <net/page_pool/helpers.h>
+#include <rb/xdp_redirect.h>
