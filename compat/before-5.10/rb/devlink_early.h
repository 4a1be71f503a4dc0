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

#ifdef HAVE_DEVLINK_SNAPSHOT_LENGTH
/* A region's size is private, so the driver gets a handle that keeps it. */
struct rb_region {
	struct devlink_region *region;
	u64 size;
};

static inline struct devlink_region *rb_region_create(struct devlink *devlink, const char *name,
						      u32 snapshots, u64 size)
{
	struct rb_region *ours = kmalloc(sizeof(*ours), GFP_KERNEL);
	struct devlink_region *region;

	if (!ours)
		return ERR_PTR(-ENOMEM);
	region = devlink_region_create(devlink, name, snapshots, size);
	if (IS_ERR(region)) {
		kfree(ours);
		return region;
	}
	*ours = (struct rb_region){ region, size };
	return (struct devlink_region *)ours;
}

#define rb_region(handle) ((struct rb_region *)(handle))
#define rb_snapshot_create(handle, ...)                                                      \
	(devlink_region_snapshot_create)(rb_region(handle)->region, rb_region(handle)->size, \
					 __VA_ARGS__)
#define devlink_region_destroy(handle)                                     \
	do {                                                               \
		if (!IS_ERR_OR_NULL(handle)) {                             \
			devlink_region_destroy(rb_region(handle)->region); \
			kfree(handle);                                     \
		}                                                          \
	} while (0)
#else
#define rb_region_create (devlink_region_create)
#define rb_snapshot_create (devlink_region_snapshot_create)
#endif

/* Each snapshot names its destructor, and all of mlx4's regions have this one. */
#define devlink_region_create(devlink, ops, snapshots, size) \
	(WARN_ON((ops)->destructor != kvfree) ?              \
		 ERR_PTR(-EINVAL) :                          \
		 rb_region_create(devlink, (ops)->name, snapshots, size))
#define devlink_region_snapshot_create(region, data, id) \
	rb_snapshot_create(region, data, id, kvfree)
#define devlink_region_snapshot_id_get(devlink, id) \
	(*(id) = devlink_region_shapshot_id_get(devlink), 0)
#define devlink_region_snapshot_id_put(devlink, id) ((void)0)
#endif

#ifndef HAVE_DEVLINK_AUTO_RECOVER
#define devlink_health_reporter_create(devlink, ops, period, priv) \
	devlink_health_reporter_create(devlink, ops, period, !!(ops)->recover, priv)
#endif

#ifndef HAVE_DEVLINK_PORT_REPORTERS
#ifndef rb_port_flavour
#define rb_port_flavour(port) ((port)->attrs.flavour)
#endif

/* The instance takes those of the netdev's port. A representor's would all have one name. */
#define devlink_port_health_reporter_create(port, ops, period, priv)                  \
	(rb_port_flavour(port) == DEVLINK_PORT_FLAVOUR_PHYSICAL ?                     \
		 devlink_health_reporter_create((port)->devlink, ops, period, priv) : \
		 NULL)
#define devlink_port_health_reporter_destroy devlink_health_reporter_destroy
#endif

#ifndef HAVE_DEVLINK_FMSG_BINARY_NEST
#define devlink_fmsg_binary_pair_nest_start devlink_fmsg_arr_pair_nest_start
#define devlink_fmsg_binary_pair_nest_end devlink_fmsg_arr_pair_nest_end

/* The old call cuts the size to 16 bits, and fails on what does not fit a message. */
#define devlink_fmsg_binary_pair_put(fmsg, name, data, size)                        \
	do {                                                                        \
		const u32 rb_piece = 2048, rb_size = (size);                        \
		u32 rb_at;                                                          \
                                                                                    \
		devlink_fmsg_arr_pair_nest_start(fmsg, name);                       \
		for (rb_at = 0; rb_at < rb_size; rb_at += rb_piece)                 \
			devlink_fmsg_binary_put(fmsg, (const void *)(data) + rb_at, \
						min(rb_size - rb_at, rb_piece));    \
		devlink_fmsg_arr_pair_nest_end(fmsg);                               \
	} while (0)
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
