# Adds no attribute to a method that the core lacks. In sed, because spatch cannot parse these macros.
#
# optional: 6.10 has no such attribute
#
# providers: mlx5
# covers: \bmlx5_ib_reg_dmabuf_mr\b

/^ADD_UVERBS_ATTRIBUTES_SIMPLE\($/ {
	:whole
	/\);$/! {
		N
		b whole
	}
}
/\bmlx5_ib_reg_dmabuf_mr\b/s/.*/#ifdef HAVE_IB_UMEM_DMABUF\n&\n#endif/
