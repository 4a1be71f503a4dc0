# Compiles out the way into zero-copy AF_XDP. In sed, because spatch cannot guard a case of any length.
#
# providers: mlx5
# covers: \bcase XDP_SETUP_XSK_POOL:

/^\tcase XDP_SETUP_XSK_POOL:$/,/;$/ {
	s/^\tcase .*/#ifdef HAVE_XSK_BUFF_POOL\n&/
	s/;$/&\n#endif/
}
