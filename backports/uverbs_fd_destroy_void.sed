# A file object's destructor used to return an int. In sed, because its one use is among macros that
# spatch cannot parse.
#
# providers: mlx5
# covers: ^static void devx_async\w*_destroy_uobj\((?>(?s:.*?)\n\};?\n)(?!RB_DEFINE_FD)

/^static void devx_async\w*_destroy_uobj\(/ {
	:whole
	/\n\};?$/! {
		N
		b whole
	}
	s/^static void (\w+).*/&\nRB_DEFINE_FD_DESTROY(\1);/
	b
}
s/^(\s+)(devx_async\w*_destroy_uobj),$/\1rb_fd_destroy(\2),/
