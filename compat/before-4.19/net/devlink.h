/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_NET_DEVLINK_H
#define RB_BEFORE_4_19_NET_DEVLINK_H

#include_next <net/devlink.h>

/*
 * This devlink has ports, and no parameters, regions or reload. A parameter keeps the value that the
 * driver gives it.
 */
#include <linux/netlink.h>

enum {
	DEVLINK_PARAM_TYPE_U8,
	DEVLINK_PARAM_TYPE_U32,
	DEVLINK_PARAM_TYPE_STRING,
	DEVLINK_PARAM_TYPE_BOOL,
};

enum {
	DEVLINK_PARAM_CMODE_RUNTIME,
	DEVLINK_PARAM_CMODE_DRIVERINIT,
};

enum {
	DEVLINK_PARAM_GENERIC_ID_INT_ERR_RESET,
	DEVLINK_PARAM_GENERIC_ID_MAX_MACS,
	DEVLINK_PARAM_GENERIC_ID_REGION_SNAPSHOT,
	DEVLINK_PARAM_GENERIC_ID_MAX,
};

#define DEVLINK_PARAM_GENERIC_INT_ERR_RESET_NAME "internal_error_reset"
#define DEVLINK_PARAM_GENERIC_INT_ERR_RESET_TYPE DEVLINK_PARAM_TYPE_BOOL
#define DEVLINK_PARAM_GENERIC_MAX_MACS_NAME "max_macs"
#define DEVLINK_PARAM_GENERIC_MAX_MACS_TYPE DEVLINK_PARAM_TYPE_U32
#define DEVLINK_PARAM_GENERIC_REGION_SNAPSHOT_NAME "region_snapshot_enable"
#define DEVLINK_PARAM_GENERIC_REGION_SNAPSHOT_TYPE DEVLINK_PARAM_TYPE_BOOL

union devlink_param_value {
	u8 vu8;
	u32 vu32;
	char vstr[32];
	bool vbool;
};

struct devlink_param_gset_ctx {
	union devlink_param_value val;
};

struct devlink_param {
	u32 id;
	const char *name;
	bool generic;
	int type;
	unsigned long supported_cmodes;
	const void *get, *set, *validate;
};

#define DEVLINK_PARAM_DRIVER(number, title, kind, modes, getter, setter, check) \
	{                                                                       \
		number, title, false, kind, modes, getter, setter, check        \
	}
#define devlink_params_register(devlink, params, count) ((void)(params), 0)
#define devlink_params_unregister(devlink, params, count) ((void)(devlink))
#define devlink_param_value_changed(devlink, id) ((void)(devlink))

/* The values come ahead of the driver's data. mlx5 reads them back, to learn which netdevs to make. */
struct rb_devlink_values {
	struct {
		bool is_set;
		u32 number;
	} of[80];
} ____cacheline_aligned;

#define rb_devlink_values(devlink) ((struct rb_devlink_values *)(devlink_priv)(devlink))
#define devlink_alloc(ops, size) devlink_alloc(ops, sizeof(struct rb_devlink_values) + (size))
#define devlink_priv(devlink) ((void *)(rb_devlink_values(devlink) + 1))
#define priv_to_devlink(priv) priv_to_devlink((struct rb_devlink_values *)(priv)-1)

static inline void devlink_param_driverinit_value_set(struct devlink *devlink, u32 id,
						      union devlink_param_value value)
{
	struct rb_devlink_values *values = rb_devlink_values(devlink);

	if (WARN_ON(id >= ARRAY_SIZE(values->of)))
		return;
	values->of[id].is_set = true;
	values->of[id].number = value.vu32;
}

static inline int devlink_param_driverinit_value_get(struct devlink *devlink, u32 id,
						     union devlink_param_value *value)
{
	struct rb_devlink_values *values = rb_devlink_values(devlink);

	if (id >= ARRAY_SIZE(values->of) || !values->of[id].is_set)
		return -EINVAL;
	value->vu32 = values->of[id].number;
	return 0;
}

/* A port has no attributes, and so gives its netdev no name. */
enum devlink_port_flavour {
	DEVLINK_PORT_FLAVOUR_PHYSICAL,
};

struct devlink_port_attrs {
	enum devlink_port_flavour flavour;
	u32 port_number;
};

#define rb_port_flavour(port) DEVLINK_PORT_FLAVOUR_PHYSICAL

static inline void devlink_port_attrs_set(struct devlink_port *port, int flavour, u32 number,
					  bool split, u32 subport)
{
}

/* Snapshots stay off, since only a parameter could switch them on. */
struct devlink_region;

static inline struct devlink_region *
devlink_region_create(struct devlink *devlink, const char *name, u32 snapshots, u64 size)
{
	return NULL;
}

static inline int devlink_region_snapshot_create(struct devlink_region *region, void *data, u32 id,
						 void (*destructor)(const void *))
{
	return -EOPNOTSUPP;
}

#define devlink_region_destroy(region) ((void)(region))
#define devlink_region_shapshot_id_get(devlink) ((void)(devlink), 0)

#endif
