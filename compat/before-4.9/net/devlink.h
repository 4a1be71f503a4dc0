/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_NET_DEVLINK_H
#define RB_BEFORE_4_9_NET_DEVLINK_H

#include_next <net/devlink.h>

/* Without devlink, an instance only holds the driver's data. Ports change their type in sysfs. */
#include <linux/netdevice.h>
#include <linux/slab.h>

enum devlink_port_type {
	DEVLINK_PORT_TYPE_AUTO = 1,
	DEVLINK_PORT_TYPE_ETH,
	DEVLINK_PORT_TYPE_IB,
};

struct devlink {
	struct device *dev;
	char priv[] __aligned(NETDEV_ALIGN);
};

struct devlink_port {
};

struct devlink_ops {
	int (*port_type_set)(struct devlink_port *, enum devlink_port_type);
};

static inline struct devlink *devlink_alloc(const struct devlink_ops *ops, size_t size)
{
	return kzalloc(sizeof(struct devlink) + size, GFP_KERNEL);
}

static inline void *devlink_priv(struct devlink *devlink)
{
	return devlink->priv;
}

static inline struct devlink *priv_to_devlink(void *priv)
{
	return priv - offsetof(struct devlink, priv);
}

static inline int devlink_port_register(struct devlink *devlink, struct devlink_port *port,
					u32 index)
{
	return 0;
}

static inline void devlink_port_type_eth_set(struct devlink_port *port, struct net_device *dev)
{
}

static inline void devlink_register(struct devlink *devlink, struct device *dev)
{
}

static inline void devlink_unregister(struct devlink *devlink)
{
}

#define devlink_free kfree
#define devlink_port_unregister(port) ((void)(port))
#define devlink_port_type_ib_set(port, ibdev) ((void)(port))
#define devlink_port_type_clear(port) ((void)(port))

#endif
