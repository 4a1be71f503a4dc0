/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_DEVLINK_H
#define RB_NET_DEVLINK_H

#include_next <net/devlink.h>

/* For a callback's last argument. */
#ifdef HAVE_NETLINK_EXT_ACK
#define RB_EXTACK_PARAMETER , struct netlink_ext_ack *extack
#define RB_EXTACK extack
#define RB_DEFINE_PARAM_VALIDATE(f) RB_NO_THUNK
#define rb_param_validate(f) f
#else
#define RB_EXTACK_PARAMETER
#define RB_EXTACK NULL
#define RB_DEFINE_PARAM_VALIDATE(f)                                                         \
	static int rb_##f(struct devlink *devlink, u32 id, union devlink_param_value value) \
	{                                                                                   \
		return f(devlink, id, value, NULL);                                         \
	}                                                                                   \
	RB_NO_THUNK
#define rb_param_validate(f) rb_##f
#endif

#include <rb/devlink_early.h>
#include <rb/devlink_lock.h>
#include <rb/devlink_objects.h>
#include <rb/devlink_port.h>
#include <rb/thunk.h>

/* Last, since it takes back some of what the others adapt. */
#include <rb/devlink_absent.h>

#ifdef HAVE_DEVLINK_PORT_SWITCH_ID
#define rb_port_number(attrs) ((attrs).phys.port_number)
#define rb_switch_id(attrs) ((attrs).switch_id)
#endif

#if defined(HAVE_DEVLINK_SET_FEATURES) && defined(HAVE_DEVL_LOCK)
static inline struct devlink *rb_devlink_alloc(const struct devlink_ops *ops, size_t size,
					       struct device *dev)
{
	struct devlink *devlink = devlink_alloc(ops, size, dev);

	if (devlink && ops->reload_down)
		devlink_set_features(devlink, DEVLINK_F_RELOAD);
	return devlink;
}
#define devlink_alloc rb_devlink_alloc
#endif

/*
 * The old core takes parameters only before registration, and unregistering waits for callers
 * who wait for the lock. So there, registration comes after the locked part of a probe, and
 * ends before the locked part of a removal. Of each pair of calls, exactly one acts.
 */
#ifdef HAVE_DEVL_REGISTER
#define rb_devl_register devl_register
#define rb_devl_unregister devl_unregister
#define rb_devlink_register_late(devlink, err) ((void)0)
#define rb_devlink_unregister_early(devlink) ((void)0)
#define rb_devl_params_register_on_load devl_params_register
#define rb_devl_params_unregister_on_unload devl_params_unregister
#define rb_devl_params_register_once(devlink, params) 0
#define rb_devl_params_unregister_once(devlink, params) ((void)0)
#else
#define rb_devl_register(devlink) ((void)0)
#define rb_devl_unregister(devlink) ((void)0)
#define rb_devlink_register_late(devlink, err) ((err) ? (void)0 : devlink_register(devlink))
#define rb_devlink_unregister_early devlink_unregister
#define rb_devl_params_register_on_load(...) 0
#define rb_devl_params_unregister_on_unload(...) ((void)0)
#define rb_devl_params_register_once(devlink, params) \
	devlink_params_register(devlink, params, ARRAY_SIZE(params))
#define rb_devl_params_unregister_once(devlink, params) \
	devlink_params_unregister(devlink, params, ARRAY_SIZE(params))
#endif

/* Before they came under the instance lock, these did not take it. */
#ifndef HAVE_DEVL_PARAMS_REGISTER
#define devl_params_register devlink_params_register
#define devl_params_unregister devlink_params_unregister
#define devl_param_driverinit_value_get devlink_param_driverinit_value_get
#define devl_param_driverinit_value_set devlink_param_driverinit_value_set
#define devl_param_value_changed devlink_param_value_changed
#endif

#ifdef HAVE_DEVL_HEALTH_REPORTER_CREATE
#define rb_devl_port_reporter_destroy devl_health_reporter_destroy
#define rb_devlink_port_reporter_destroy devlink_health_reporter_destroy
#else
#define devl_health_reporter_create devlink_health_reporter_create
#define devl_port_health_reporter_create devlink_port_health_reporter_create
/* A port's reporters have a lock of their own. */
#define rb_devl_port_reporter_destroy devlink_port_health_reporter_destroy
#define rb_devlink_port_reporter_destroy devlink_port_health_reporter_destroy
#endif

#ifdef HAVE_DEVLINK_PARAM_SET_EXTACK
#define RB_DEFINE_PARAM_SET(f) RB_NO_THUNK
#define rb_param_set(f) f
#else
#define RB_DEFINE_PARAM_SET(f)                                                                 \
	static int rb_##f(struct devlink *devlink, u32 id, struct devlink_param_gset_ctx *ctx) \
	{                                                                                      \
		return f(devlink, id, ctx, NULL);                                              \
	}                                                                                      \
	RB_NO_THUNK
#define rb_param_set(f) rb_##f
#endif

#ifdef HAVE_DEVLINK_INFO_DRIVER_NAME_PUT
#define rb_devlink_info_name_put devlink_info_driver_name_put
#else
/* The core has put it already. */
#define rb_devlink_info_name_put(req, name) 0
#endif

#if !defined(HAVE_DEVL_NESTED_DEVLINK_SET) && defined(HAVE_DEVL_LOCK)
/* Both instances work; only the line that ties them together is missing from "devlink dev". */
#define devl_nested_devlink_set(devlink, nested) 0
#endif

#ifndef HAVE_DEVL_PORT_FN_DEVLINK_SET
#define devl_port_fn_devlink_set(port, nested) 0
#endif

#if !defined(HAVE_DEVLINK_RATE_PARENT) && defined(HAVE_DEVL_LOCK)
#define devl_rate_leaf_create(port, priv, parent) \
	((parent) ? -EOPNOTSUPP : devl_rate_leaf_create(port, priv))
#endif

#endif
