# Compiles out the way into HTB offload. In sed, because spatch cannot guard a case of any length.
#
# providers: mlx5
# covers: \bcase TC_SETUP_QDISC_HTB:|^int mlx5e_htb_setup_tc\([^;{]*\{

/^\tcase TC_SETUP_QDISC_HTB:$/,/^\t\treturn err;$/ {
	s/^\tcase .*/#ifdef HAVE_HTB_OFFLOAD\n&/
	s/^\t\treturn err;$/&\n#endif/
}

/^int mlx5e_htb_setup_tc\(/ {
	:whole
	/^[^{]*\);$/b
	/\n\}$/! {
		N
		b whole
	}
	s/.*/#ifdef HAVE_HTB_OFFLOAD\n&\n#endif/
}
