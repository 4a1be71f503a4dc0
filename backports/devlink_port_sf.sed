# Finds a port for rb/devlink_port.h, since the core's own list is private. In sed, because it only
# adds a function.
#
# providers: mlx5
# covers: ^struct devlink_port \*mlx5_esw_offloads_devlink_port\(.*\n\{(?!(?s:.*)rb_devlink_port_by_index)

/^struct devlink_port \*mlx5_esw_offloads_devlink_port\(.*\)$/,/^\}$/ {
	/^\}$/a\
\
#if defined(HAVE_DEVLINK_PORT_SF) && !defined(HAVE_DEVLINK_PORT_OPS)\
struct devlink_port *rb_devlink_port_by_index(struct devlink *devlink, unsigned int index)\
{\
	struct mlx5_core_dev *dev = devlink_priv(devlink);\
	struct mlx5_vport *vport;\
\
	if (!is_mdev_switchdev_mode(dev))\
		return NULL;\
	vport = mlx5_eswitch_get_vport(dev->priv.eswitch,\
				       mlx5_esw_devlink_port_index_to_vport_num(index));\
	if (IS_ERR(vport) || !vport->dl_port || vport->dl_port->dl_port.index != index)\
		return NULL;\
	return &vport->dl_port->dl_port;\
}\
#endif
}
