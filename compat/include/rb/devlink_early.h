/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_DEVLINK_EARLY_H
#define RB_RB_DEVLINK_EARLY_H

/* The part of net/devlink.h for a core from before 5.10: reload, regions, reporters and ports. */

#ifndef HAVE_DEVLINK_NET
#define devlink_net(devlink) (&init_net)

#define RB_IS_diagnose RB_THUNKED(diagnose)
#define RB_THUNK_diagnose(name, f, table)                                                    \
	static int name(struct devlink_health_reporter *reporter, struct devlink_fmsg *fmsg) \
	{                                                                                    \
		return f(reporter, fmsg, NULL);                                              \
	}

#define RB_IS_dump RB_THUNKED(dump)
#define RB_THUNK_dump(name, f, table)                                                        \
	static int name(struct devlink_health_reporter *reporter, struct devlink_fmsg *fmsg, \
			void *context)                                                       \
	{                                                                                    \
		return f(reporter, fmsg, context, NULL);                                     \
	}

#define RB_IS_recover RB_THUNKED(recover)
#define RB_THUNK_recover(name, f, table)                                         \
	static int name(struct devlink_health_reporter *reporter, void *context) \
	{                                                                        \
		return f(reporter, context, NULL);                               \
	}
#endif

#ifndef HAVE_DEVLINK_RELOAD_ACTIONS
enum devlink_reload_action {
	DEVLINK_RELOAD_ACTION_DRIVER_REINIT = 1,
	DEVLINK_RELOAD_ACTION_FW_ACTIVATE,
};

enum devlink_reload_limit {
	DEVLINK_RELOAD_LIMIT_UNSPEC,
	DEVLINK_RELOAD_LIMIT_NO_RESET,
};

#define RB_IS_reload_actions RB_GONE
#define RB_IS_reload_limits RB_GONE

/* There are no statistics of reloads to count it in. */
#define devlink_remote_reload_actions_performed(devlink, limit, actions) ((void)(devlink))
#endif

#ifndef HAVE_DEVLINK_REGION_OPS
struct devlink_region_ops {
	const char *name;
	void (*destructor)(const void *data);
};

/* Each snapshot names its destructor, and all of mlx4's regions have this one. */
#define devlink_region_create(devlink, ops, snapshots, size) \
	(WARN_ON((ops)->destructor != kvfree) ?              \
		 ERR_PTR(-EINVAL) :                          \
		 devlink_region_create(devlink, (ops)->name, snapshots, size))
#define devlink_region_snapshot_create(region, data, id) \
	devlink_region_snapshot_create(region, data, id, kvfree)
#define devlink_region_snapshot_id_get(devlink, id) \
	(*(id) = devlink_region_shapshot_id_get(devlink), 0)
#define devlink_region_snapshot_id_put(devlink, id) ((void)0)
#endif

#ifndef HAVE_DEVLINK_AUTO_RECOVER
#define devlink_health_reporter_create(devlink, ops, period, priv) \
	devlink_health_reporter_create(devlink, ops, period, !!(ops)->recover, priv)
#endif

#ifndef HAVE_DEVLINK_PORT_REPORTERS
/* The instance takes those of the netdev's port. A representor's would all have one name. */
#define devlink_port_health_reporter_create(port, ops, period, priv)                  \
	((port)->attrs.flavour == DEVLINK_PORT_FLAVOUR_PHYSICAL ?                     \
		 devlink_health_reporter_create((port)->devlink, ops, period, priv) : \
		 NULL)
#define devlink_port_health_reporter_destroy devlink_health_reporter_destroy
#endif

#ifndef HAVE_DEVLINK_FMSG_BINARY_NEST
#define devlink_fmsg_binary_pair_nest_start devlink_fmsg_arr_pair_nest_start
#define devlink_fmsg_binary_pair_nest_end devlink_fmsg_arr_pair_nest_end

/* The old call cuts the size to 16 bits, and fails on what does not fit a message. */
static inline void rb_fmsg_binary_pair_put(struct devlink_fmsg *fmsg, const char *name,
					   const void *data, u32 size)
{
	const u32 piece = 2048;
	u32 at;

	devlink_fmsg_arr_pair_nest_start(fmsg, name);
	for (at = 0; at < size; at += piece)
		devlink_fmsg_binary_put(fmsg, data + at, min(size - at, piece));
	devlink_fmsg_arr_pair_nest_end(fmsg);
}
#define devlink_fmsg_binary_pair_put rb_fmsg_binary_pair_put
#endif

#ifndef HAVE_DEVLINK_PORT_VIRTUAL
#define DEVLINK_PORT_FLAVOUR_VIRTUAL DEVLINK_PORT_FLAVOUR_PHYSICAL
#endif

#ifndef HAVE_DEVLINK_PORT_ATTRS
/* The old calls copy the switch's id into the port, so it cannot be passed from there. */
#define rb_with_switch_id(attrs, call)                                    \
	({                                                                \
		struct netdev_phys_item_id rb_id = (attrs)->switch_id;    \
		const unsigned char *id = rb_id.id_len ? rb_id.id : NULL; \
                                                                          \
		call;                                                     \
	})

#define devlink_port_attrs_set(port, wanted)                                                       \
	rb_with_switch_id(wanted, devlink_port_attrs_set(port, (wanted)->flavour,                  \
							 (wanted)->phys.port_number, false, 0, id, \
							 rb_id.id_len))
#define devlink_port_attrs_pci_pf_set(port, controller, pf, external) \
	rb_with_switch_id(&(port)->attrs, (void)(controller);         \
			  devlink_port_attrs_pci_pf_set(port, id, rb_id.id_len, pf))
#define devlink_port_attrs_pci_vf_set(port, controller, pf, vf, external) \
	rb_with_switch_id(&(port)->attrs,                                 \
			  devlink_port_attrs_pci_vf_set(port, id, rb_id.id_len, pf, vf))
#endif

#endif
