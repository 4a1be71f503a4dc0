# Compiles out the objects that mlx5 adds to the ioctl interface: DEVX, device memory, flow matchers
# and doorbells. A core without a table of callbacks does not tell their methods whose context it is.
# In sed, because spatch cannot parse these macros or guard a whole file.
# Its name sorts after those of the other rules for these files, which pass over guarded code.
#
# providers: mlx5
# covers: ^(static )?const struct uapi_definition \w+\[\] = |^extern const struct uapi_definition|\.driver_def\b
# covers: \bprops->max_dm_size\b|mlx5_ib_dm_mmap_free\(dev|&mlx5_ib_dev_dm_ops|mlx5_ib_fs_cleanup_anchor\(dev\)
# covers: ^#if IS_ENABLED\(CONFIG_INFINIBAND_USER_ACCESS\)\nint mlx5_ib_devx_create

1h
1!H
$!d
x

# These four files hold nothing else.
/\nconst struct uapi_definition mlx5_ib_(devx|dm|qos|std_types)_defs\[\] = / {
	s/.*/#ifdef HAVE_IB_DEVICE_OPS\n&\n#endif/
	b
}
s/(#if IS_ENABLED\(CONFIG_INFINIBAND_USER_ACCESS\))(\nint mlx5_ib_devx_create)/\1 \&\& defined(HAVE_IB_DEVICE_OPS)\2/
s/\n(static \w+) (mlx5_entry_to_mmap_offset|uar_index2paddress)\(/\n\1 __maybe_unused \2(/g

# Elsewhere, \x01 and \x02 mark where a guard begins and ends.
s/\n(static int mmap_obj_cleanup\(|static struct mlx5_ib_flow_prio \*\n_get_flow_table\(|ADD_UVERBS_ATTRIBUTES_SIMPLE\(\s*mlx5_ib_cq_create,)/\n\x01\1/
s/\n(static )?const struct uapi_definition \w+\[\] = \{[^;]*;/&\x02/
s/\n((extern const struct uapi_definition \w+\[\];\n)*extern const struct uapi_definition \w+\[\];)/\n\x01\1\x02/
s/\n(\t+(props->max_dm_size =|mlx5_ib_dm_mmap_free\(|mlx5_ib_fs_cleanup_anchor\()[^;]*;)/\n\x01\1\x02/g
s/\n(\tif \([^;{}]*(&mlx5_ib_dev_dm_ops\)|\.driver_def = \w+);)/\n\x01\1\x02/g
s/\x01/#ifdef HAVE_IB_DEVICE_OPS\n/g
s/\x02/\n#endif/g
