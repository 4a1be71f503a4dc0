/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_DEVLINK_OBJECTS_H
#define RB_RB_DEVLINK_OBJECTS_H

/* The part of net/devlink.h about parameters, rates, traps and flashing. */
#include <linux/firmware.h>

#ifndef HAVE_DEVLINK_TO_DEV
#define devlink_to_dev(devlink) ((devlink)->dev)
#endif

#ifndef HAVE_DEVLINK_PARAM_EQ_SIZE
/* A generic parameter that the core does not know becomes the driver's own, of the same name. */
#define RB_PARAM_ID(n) (DEVLINK_PARAM_GENERIC_ID_MAX + 64 + (n))

#undef DEVLINK_PARAM_GENERIC
#define DEVLINK_PARAM_GENERIC(which, modes, getter, setter, check)                           \
	{                                                                                    \
		.id = DEVLINK_PARAM_GENERIC_ID_##which,                                      \
		.name = DEVLINK_PARAM_GENERIC_##which##_NAME,                                \
		.type = DEVLINK_PARAM_GENERIC_##which##_TYPE,                                \
		.generic = DEVLINK_PARAM_GENERIC_ID_##which <= DEVLINK_PARAM_GENERIC_ID_MAX, \
		.supported_cmodes = modes, .get = getter, .set = setter, .validate = check,  \
	}

#define DEVLINK_PARAM_GENERIC_ID_IO_EQ_SIZE RB_PARAM_ID(0)
#define DEVLINK_PARAM_GENERIC_IO_EQ_SIZE_NAME "io_eq_size"
#define DEVLINK_PARAM_GENERIC_IO_EQ_SIZE_TYPE DEVLINK_PARAM_TYPE_U32
#define DEVLINK_PARAM_GENERIC_ID_EVENT_EQ_SIZE RB_PARAM_ID(1)
#define DEVLINK_PARAM_GENERIC_EVENT_EQ_SIZE_NAME "event_eq_size"
#define DEVLINK_PARAM_GENERIC_EVENT_EQ_SIZE_TYPE DEVLINK_PARAM_TYPE_U32
#endif

#ifndef DEVLINK_PARAM_GENERIC_ENABLE_ETH_NAME
#define DEVLINK_PARAM_GENERIC_ID_ENABLE_ETH RB_PARAM_ID(2)
#define DEVLINK_PARAM_GENERIC_ENABLE_ETH_NAME "enable_eth"
#define DEVLINK_PARAM_GENERIC_ENABLE_ETH_TYPE DEVLINK_PARAM_TYPE_BOOL
#define DEVLINK_PARAM_GENERIC_ID_ENABLE_RDMA RB_PARAM_ID(3)
#define DEVLINK_PARAM_GENERIC_ENABLE_RDMA_NAME "enable_rdma"
#define DEVLINK_PARAM_GENERIC_ENABLE_RDMA_TYPE DEVLINK_PARAM_TYPE_BOOL
#define DEVLINK_PARAM_GENERIC_ID_ENABLE_VNET RB_PARAM_ID(4)
#define DEVLINK_PARAM_GENERIC_ENABLE_VNET_NAME "enable_vnet"
#define DEVLINK_PARAM_GENERIC_ENABLE_VNET_TYPE DEVLINK_PARAM_TYPE_BOOL
#endif

#ifndef DEVLINK_PARAM_GENERIC_ENABLE_ROCE_NAME
#define DEVLINK_PARAM_GENERIC_ID_ENABLE_ROCE RB_PARAM_ID(5)
#define DEVLINK_PARAM_GENERIC_ENABLE_ROCE_NAME "enable_roce"
#define DEVLINK_PARAM_GENERIC_ENABLE_ROCE_TYPE DEVLINK_PARAM_TYPE_BOOL
#endif

#ifndef DEVLINK_PARAM_GENERIC_ENABLE_REMOTE_DEV_RESET_NAME
#define DEVLINK_PARAM_GENERIC_ID_ENABLE_REMOTE_DEV_RESET RB_PARAM_ID(6)
#define DEVLINK_PARAM_GENERIC_ENABLE_REMOTE_DEV_RESET_NAME "enable_remote_dev_reset"
#define DEVLINK_PARAM_GENERIC_ENABLE_REMOTE_DEV_RESET_TYPE DEVLINK_PARAM_TYPE_BOOL
#endif

#if !defined(HAVE_DEVLINK_RATE)
/* This lets the callbacks compile. Nothing calls them. */
struct devlink_rate {
	struct devlink *devlink;
};

#define RB_IS_rate_leaf_tx_share_set RB_ABSENT
#define RB_IS_rate_leaf_tx_max_set RB_ABSENT
#define RB_IS_rate_leaf_parent_set RB_ABSENT
#define RB_IS_rate_node_tx_share_set RB_ABSENT
#define RB_IS_rate_node_tx_max_set RB_ABSENT
#define RB_IS_rate_node_new RB_ABSENT
#define RB_IS_rate_node_del RB_ABSENT
#define devl_rate_leaf_create(port, priv, parent) 0
#define devl_rate_leaf_destroy(port) ((void)(port))
#define devl_rate_nodes_destroy(devlink) ((void)(devlink))
#elif !defined(HAVE_DEVL_LOCK)
#define devl_rate_leaf_create(port, priv, parent) \
	((parent) ? -EOPNOTSUPP : devlink_rate_leaf_create(port, priv))
#define devl_rate_leaf_destroy devlink_rate_leaf_destroy
#define devl_rate_nodes_destroy devlink_rate_nodes_destroy
#endif

#if !defined(HAVE_DEVLINK_TRAP_DMAC_FILTER)
/* No trap is registered, so none is ever switched on, or has a packet to report. */
#undef DEVLINK_TRAP_GENERIC
#undef DEVLINK_TRAP_GROUP_GENERIC
#define DEVLINK_TRAP_GENERIC(...) \
	{                         \
	}
#define DEVLINK_TRAP_GROUP_GENERIC(...) \
	{                               \
	}
#define DEVLINK_TRAP_GENERIC_ID_DMAC_FILTER (DEVLINK_TRAP_GENERIC_ID_MAX + 1)
#define RB_IS_trap_action_set RB_ABSENT
#define devl_trap_groups_register(devlink, groups, count) ((void)(groups), 0)
#define devl_trap_groups_unregister(...) ((void)0)
#define devl_traps_register(devlink, traps, count, priv) ((void)(traps), (void)(priv), 0)
#define devl_traps_unregister(...) ((void)0)
#define devlink_trap_report(devlink, ...) WARN_ON_ONCE(devlink)
#elif !defined(HAVE_DEVL_LOCK)
#define devl_trap_groups_register devlink_trap_groups_register
#define devl_trap_groups_unregister devlink_trap_groups_unregister
#define devl_traps_register devlink_traps_register
#define devl_traps_unregister devlink_traps_unregister
#endif

#ifndef HAVE_DEVLINK_FLASH_FW
#ifdef HAVE_DEVLINK_FLASH_PARAMS
typedef struct devlink_flash_update_params rb_old_flash_params;
#endif

#define devlink_flash_update_params rb_flash_params
struct rb_flash_params {
	const struct firmware *fw;
};

static inline int
rb_flash_file(struct devlink *devlink, const char *file, struct netlink_ext_ack *extack,
	      int (*flash)(struct devlink *, struct rb_flash_params *, struct netlink_ext_ack *))
{
	struct rb_flash_params params;
	int err = request_firmware_direct(&params.fw, file, devlink->dev);

	if (err)
		return err;
	err = flash(devlink, &params, extack);
	release_firmware(params.fw);
	return err;
}

#define RB_IS_flash_update RB_THUNKED(flash_update)
#ifdef HAVE_DEVLINK_FLASH_PARAMS
#define RB_THUNK_flash_update(name, f, table)                                 \
	static int name(struct devlink *devlink, rb_old_flash_params *params, \
			struct netlink_ext_ack *extack)                       \
	{                                                                     \
		return rb_flash_file(devlink, params->file_name, extack, f);  \
	}
#else
#define RB_THUNK_flash_update(name, f, table)                                             \
	static int name(struct devlink *devlink, const char *file, const char *component, \
			struct netlink_ext_ack *extack)                                   \
	{                                                                                 \
		int err;                                                                  \
                                                                                          \
		if (component)                                                            \
			return -EOPNOTSUPP;                                               \
		devlink_flash_update_begin_notify(devlink);                               \
		err = rb_flash_file(devlink, file, extack, f);                            \
		devlink_flash_update_end_notify(devlink);                                 \
		return err;                                                               \
	}
#endif
#endif

#endif
