# Adds no attribute to a method that the core lacks. In sed, because spatch cannot parse these macros.
#
# providers: mlx5
# covers: \bmlx5_ib_(reg_dmabuf_mr|query_context)\b

/^ADD_UVERBS_ATTRIBUTES_SIMPLE\($/ {
	:whole
	/\);$/! {
		N
		b whole
	}
}
/\bmlx5_ib_reg_dmabuf_mr\b/s/.*/#ifdef HAVE_IB_UMEM_DMABUF\n&\n#endif/
/\bmlx5_ib_query_context\b/s/.*/#ifdef HAVE_IB_QUERY_UCONTEXT\n&\n#endif/
