/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_DEVLINK_ABSENT_H
#define RB_RB_DEVLINK_ABSENT_H

/*
 * The part of net/devlink.h for a core from before 5.4. It lets mlx5's reporters, information,
 * traps and representors compile, in the shape that 5.4 has. The core calls none of them.
 */

#ifndef HAVE_DEVLINK_HEALTH
struct devlink_fmsg;
struct devlink_health_reporter;
struct devlink_info_req;

struct devlink_health_reporter_ops {
	const void *name, *diagnose, *dump, *recover;
};

static inline int rb_devlink_unreached(const void *first, ...)
{
	WARN_ON_ONCE(1);
	return -EOPNOTSUPP;
}

/* Without a reporter, mlx5 recovers by itself. */
static inline struct devlink_health_reporter *(
	devlink_health_reporter_create)(struct devlink *devlink,
					const struct devlink_health_reporter_ops *ops, u64 period,
					bool recover, void *priv)
{
	return NULL;
}

#define devlink_health_reporter_state_update(reporter, state) ((void)(reporter))
#define devlink_health_reporter_destroy rb_devlink_unreached
#define devlink_health_reporter_priv(reporter) ERR_PTR(rb_devlink_unreached(reporter))
#define devlink_health_report rb_devlink_unreached
#define devlink_fmsg_arr_pair_nest_end rb_devlink_unreached
#define devlink_fmsg_arr_pair_nest_start rb_devlink_unreached
#define devlink_fmsg_binary_put rb_devlink_unreached
#define devlink_fmsg_bool_pair_put rb_devlink_unreached
#define devlink_fmsg_obj_nest_end rb_devlink_unreached
#define devlink_fmsg_obj_nest_start rb_devlink_unreached
#define devlink_fmsg_pair_nest_end rb_devlink_unreached
#define devlink_fmsg_pair_nest_start rb_devlink_unreached
#define devlink_fmsg_string_pair_put rb_devlink_unreached
#define devlink_fmsg_u32_pair_put rb_devlink_unreached
#define devlink_fmsg_u32_put rb_devlink_unreached
#define devlink_fmsg_u64_pair_put rb_devlink_unreached
#define devlink_fmsg_u8_pair_put rb_devlink_unreached

#define RB_IS_info_get RB_ABSENT
#define DEVLINK_INFO_VERSION_GENERIC_FW "fw"
#define devlink_info_version_fixed_put rb_devlink_unreached
#define devlink_info_version_running_put rb_devlink_unreached
#define devlink_info_version_stored_put rb_devlink_unreached

/* ethtool flashes, and shows no progress. */
#undef RB_IS_flash_update
#define RB_IS_flash_update RB_ABSENT
#define devlink_flash_update_status_notify(devlink, ...) ((void)(devlink))
#endif

#ifndef HAVE_DEVLINK_TRAPS
enum devlink_trap_action {
	DEVLINK_TRAP_ACTION_DROP,
	DEVLINK_TRAP_ACTION_TRAP,
};

struct devlink_trap {
	u16 id;
};

struct devlink_trap_group {
	u16 id;
};

#define DEVLINK_TRAP_GENERIC_ID_INGRESS_VLAN_FILTER 0
#define DEVLINK_TRAP_GENERIC_ID_MAX 0
#define RB_IS_trap_init RB_ABSENT
#define RB_IS_trap_fini RB_ABSENT
#endif

#ifndef HAVE_DEVLINK_PORT_SWITCH_ID
/* A representor would have no name and no switch, so the device stays in its legacy mode. */
#undef RB_IS_eswitch_mode_set
#undef RB_IS_eswitch_inline_mode_set
#undef RB_IS_eswitch_encap_mode_set
#define RB_IS_eswitch_mode_set RB_ABSENT
#define RB_IS_eswitch_inline_mode_set RB_ABSENT
#define RB_IS_eswitch_encap_mode_set RB_ABSENT
#define RB_IS_eswitch_encap_mode_get RB_ABSENT
#undef RB_IS_ndo_get_devlink_port
#define RB_IS_ndo_get_devlink_port RB_GONE

#define rb_port_number(attrs) ((attrs).port_number)
#define rb_switch_id(attrs) ((struct netdev_phys_item_id){})
#undef devlink_port_attrs_set
#undef devlink_port_attrs_pci_pf_set
#undef devlink_port_attrs_pci_vf_set
#define devlink_port_attrs_set(port, wanted) \
	devlink_port_attrs_set(port, (wanted)->flavour, (wanted)->port_number, false, 0)
#define devlink_port_attrs_pci_pf_set rb_devlink_unreached
#define devlink_port_attrs_pci_vf_set rb_devlink_unreached
#endif

#endif
