/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_DEVLINK_LOCK_H
#define RB_RB_DEVLINK_LOCK_H

/* The part of net/devlink.h for a core that keeps the instance lock to itself. */

#ifdef HAVE_DEVL_LOCK
#define rb_devl_locked(devlink, call) (call)
#else
/*
 * The drivers rely on that lock to keep probe, reload, recovery and a change of mode apart. So each
 * instance gets one of ours, ahead of the driver's data. It is taken after the core's global
 * lock and before its instance lock, so only in callbacks that run without the latter.
 */
struct rb_devlink {
	struct mutex lock;
	struct devlink *parent;
	char priv[] __aligned(NETDEV_ALIGN);
};

static inline struct rb_devlink *rb_devlink(struct devlink *devlink)
{
	return devlink_priv(devlink);
}

static inline struct devlink *rb_devlink_alloc(const struct devlink_ops *ops, size_t size,
					       struct device *dev)
{
#ifdef HAVE_DEVLINK_ALLOC_DEV
	struct devlink *devlink = devlink_alloc(ops, sizeof(struct rb_devlink) + size, dev);
#else
	struct devlink *devlink = devlink_alloc(ops, sizeof(struct rb_devlink) + size);

	/* Ports and parameters are announced with its name, before registration. */
	if (devlink)
		devlink->dev = dev;
#endif
	if (!devlink)
		return NULL;
	mutex_init(&rb_devlink(devlink)->lock);
#ifdef HAVE_DEVLINK_SET_FEATURES
	if (ops->reload_down)
		devlink_set_features(devlink, DEVLINK_F_RELOAD);
#endif
	return devlink;
}

/*
 * A reload holds the global lock while it probes the Ethernet device, so that device's instance
 * cannot be registered. Its port goes on the parent, where the in-box driver has it too.
 */
static inline int devl_nested_devlink_set(struct devlink *parent, struct devlink *nested)
{
	rb_devlink(nested)->parent = parent;
	return 0;
}

static inline void rb_devlink_register(struct devlink *devlink)
{
	if (rb_devlink(devlink)->parent)
		return;
#ifdef HAVE_DEVLINK_ALLOC_DEV
	devlink_register(devlink);
#else
	devlink_register(devlink, devlink->dev);
#endif
#ifdef HAVE_DEVLINK_RELOAD_ENABLE
	devlink_params_publish(devlink);
	devlink_reload_enable(devlink);
#endif
}

static inline void rb_devlink_unregister(struct devlink *devlink)
{
	if (rb_devlink(devlink)->parent)
		return;
#ifdef HAVE_DEVLINK_RELOAD_ENABLE
	devlink_reload_disable(devlink);
#endif
	devlink_unregister(devlink);
}

static inline struct devlink *rb_priv_to_devlink(void *priv)
{
	return priv_to_devlink(priv - offsetof(struct rb_devlink, priv));
}

#undef devlink_alloc
#undef devlink_priv
#undef priv_to_devlink
#define devlink_alloc rb_devlink_alloc
#define devlink_alloc_ns(ops, size, net, dev) rb_devlink_alloc(ops, size, dev)
#define devlink_register rb_devlink_register
#define devlink_unregister rb_devlink_unregister
#define devlink_priv(devlink) ((void *)rb_devlink(devlink)->priv)
#define priv_to_devlink rb_priv_to_devlink
#define devlink_port_register(devlink, port, index) \
	devlink_port_register(rb_devlink(devlink)->parent ?: (devlink), port, index)

#define devl_lock(devlink) mutex_lock(&rb_devlink(devlink)->lock)
#define devl_trylock(devlink) mutex_trylock(&rb_devlink(devlink)->lock)
#define devl_unlock(devlink) mutex_unlock(&rb_devlink(devlink)->lock)
#define devl_assert_locked(devlink) lockdep_assert_held(&rb_devlink(devlink)->lock)

#define rb_devl_locked(devlink, call) \
	({                            \
		int rb_err;           \
                                      \
		devl_lock(devlink);   \
		rb_err = (call);      \
		devl_unlock(devlink); \
		rb_err;               \
	})

#define RB_THUNK_ESWITCH_SET(name, f, type)                                                 \
	static int name(struct devlink *devlink, type mode, struct netlink_ext_ack *extack) \
	{                                                                                   \
		return rb_devl_locked(devlink, f(devlink, mode, extack));                   \
	}

#define RB_IS_eswitch_mode_set RB_THUNKED(eswitch_mode_set)
#define RB_IS_eswitch_inline_mode_set RB_THUNKED(eswitch_inline_mode_set)
#define RB_IS_eswitch_encap_mode_set RB_THUNKED(eswitch_encap_mode_set)
#define RB_THUNK_eswitch_mode_set(name, f, table) RB_THUNK_ESWITCH_SET(name, f, u16)
#define RB_THUNK_eswitch_inline_mode_set(name, f, table) RB_THUNK_ESWITCH_SET(name, f, u8)
#define RB_THUNK_eswitch_encap_mode_set(name, f, table) \
	RB_THUNK_ESWITCH_SET(name, f, enum devlink_eswitch_encap_mode)

#ifdef HAVE_DEVLINK_RELOAD_DOWN
#define RB_IS_reload_down RB_THUNKED(reload_down)
#define RB_IS_reload_up RB_THUNKED(reload_up)
#else
#define RB_IS_reload_down RB_KEPT
#define RB_IS_reload_up RB_THUNKED(reload)
#endif
#ifdef HAVE_DEVLINK_RELOAD_ACTIONS
#define RB_THUNK_reload_down(name, f, table)                                                    \
	static int name(struct devlink *devlink, bool netns, enum devlink_reload_action action, \
			enum devlink_reload_limit limit, struct netlink_ext_ack *extack)        \
	{                                                                                       \
		return rb_devl_locked(devlink, f(devlink, netns, action, limit, extack));       \
	}
#define RB_THUNK_reload_up(name, f, table)                                               \
	static int name(struct devlink *devlink, enum devlink_reload_action action,      \
			enum devlink_reload_limit limit, u32 *done,                      \
			struct netlink_ext_ack *extack)                                  \
	{                                                                                \
		return rb_devl_locked(devlink, f(devlink, action, limit, done, extack)); \
	}
#else
#define RB_PLAIN_RELOAD DEVLINK_RELOAD_ACTION_DRIVER_REINIT, DEVLINK_RELOAD_LIMIT_UNSPEC
#define RB_THUNK_reload_down(name, f, table)                                                \
	static int name(struct devlink *devlink, struct netlink_ext_ack *extack)            \
	{                                                                                   \
		return rb_devl_locked(devlink, f(devlink, false, RB_PLAIN_RELOAD, extack)); \
	}
#ifdef HAVE_DEVLINK_RELOAD_DOWN
#define RB_THUNK_reload_up(name, f, table)                                                        \
	static int name(struct devlink *devlink, struct netlink_ext_ack *extack)                  \
	{                                                                                         \
		return rb_devl_locked(devlink, f(devlink, RB_PLAIN_RELOAD, &(u32){ 0 }, extack)); \
	}
#else
#define RB_THUNK_reload_up(name, f, table)                                                      \
	static int name(struct devlink *devlink RB_EXTACK_PARAMETER)                            \
	{                                                                                       \
		return rb_##table##_reload_down(devlink, RB_EXTACK) ?:                          \
			       rb_devl_locked(devlink, f(devlink, RB_PLAIN_RELOAD, &(u32){ 0 }, \
							 RB_EXTACK));                           \
	}
#endif
#endif

/* These take the core's instance lock themselves. */
#define devl_port_register devlink_port_register
#define devl_port_unregister devlink_port_unregister
#define devl_region_create devlink_region_create
#define devl_region_destroy devlink_region_destroy
#endif

#endif
