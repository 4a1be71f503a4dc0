# An older core refuses the whole device to user space if it has mlx5's ninth and tenth kind of
# object. Without the ninth, a context gets its doorbells at the start, which rdma-core can tell.
# In sed, because spatch cannot parse these macros.
#
# providers: mlx5
# covers: _NAMED\(\s*MLX5_IB_OBJECT_(UAR|STEERING_ANCHOR)\b|= req(\.|->)lib_caps & MLX5_LIB_CAP_DYN_UAR

s/= (req(\.|->)lib_caps & MLX5_LIB_CAP_DYN_UAR)/= IS_ENABLED(HAVE_UVERBS_TEN_OBJECTS) \&\& (\1)/
s/^static bool (mlx5_ib_shared_ft_allowed\()/static bool __maybe_unused \1/

/^\tUAPI_DEF_CHAIN_OBJ_TREE_NAMED\(/ {
	:whole
	/\),$/! {
		N
		b whole
	}
	/MLX5_IB_OBJECT_(UAR|STEERING_ANCHOR)\b/s/.*/#ifdef HAVE_UVERBS_TEN_OBJECTS\n&\n#endif/
}
