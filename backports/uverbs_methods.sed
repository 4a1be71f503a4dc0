# Adds no attribute to a method that the core lacks. In sed, because spatch cannot parse these macros.
#
# providers: mlx5
# covers: \bmlx5_ib_(reg_dmabuf_mr|query_context)\b|CHAIN\(mlx5_ib_create_cq_defs

/^ADD_UVERBS_ATTRIBUTES_SIMPLE\($/ {
	:whole
	/\);$/! {
		N
		b whole
	}
}
/\bmlx5_ib_reg_dmabuf_mr\b/s/.*/#ifdef HAVE_IB_UMEM_DMABUF\n&\n#endif/
/\bmlx5_ib_query_context\b/s/.*/#ifdef HAVE_IB_QUERY_UCONTEXT\n&\n#endif/
# Creating a CQ by ioctl was an option until 5.8.
/CHAIN\(mlx5_ib_create_cq_defs/s/.*/#ifdef HAVE_UVERBS_FINALIZE_UOBJ\n&\n#endif/
