/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_DEVLINK_PORT_H
#define RB_RB_DEVLINK_PORT_H

/* The part of net/devlink.h that ties a port to its callbacks and to its netdev. */
#include <linux/netdevice.h>

#ifndef HAVE_DEVLINK_PORT_OPS
/*
 * The old core looks in devlink_ops, and backports/devlink_port_ops.cocci copies there the
 * callbacks that it knows. This lets the driver's own tables compile.
 */
struct devlink_port_ops {
	const void *port_type_set, *port_del;
	const void *port_fn_state_get, *port_fn_state_set;
	const void *port_fn_hw_addr_get, *port_fn_hw_addr_set;
	const void *port_fn_roce_get, *port_fn_roce_set;
	const void *port_fn_migratable_get, *port_fn_migratable_set;
	const void *port_fn_ipsec_crypto_get, *port_fn_ipsec_crypto_set;
	const void *port_fn_ipsec_packet_get, *port_fn_ipsec_packet_set;
};

#define devl_port_register_with_ops(devlink, port, index, ops) \
	((void)(ops), devl_port_register(devlink, port, index))
#endif

#ifdef HAVE_NETDEV_DEVLINK_PORT
#define rb_netdev_devlink_port(dev) ((dev)->devlink_port)
#define rb_register_netdev register_netdev
#define rb_unregister_netdev unregister_netdev
#else
/* Ethernet has no use for ml_priv, and mlx5 wipes its own private area when it changes mode. */
#define SET_NETDEV_DEVLINK_PORT(dev, port) ((dev)->ml_priv = (port))

/* Also the ndo_get_devlink_port, from which udev gets the interface's name. */
static inline struct devlink_port *rb_netdev_devlink_port(struct net_device *dev)
{
	return dev->ml_priv;
}

#ifndef HAVE_DEVLINK_PORT_VIRTUAL
/* The in-box driver's netdevs have a port, and a name from it, only as representors. */
#define RB_IS_ndo_get_devlink_port RB_THUNKED(ndo_get_devlink_port)
#define RB_THUNK_ndo_get_devlink_port(name, f, table)                       \
	static struct devlink_port *name(struct net_device *dev)            \
	{                                                                   \
		return dev->features & NETIF_F_NETNS_LOCAL ? f(dev) : NULL; \
	}
#endif

static inline int rb_register_netdev(struct net_device *dev)
{
	int err = register_netdev(dev);

	if (!err && rb_netdev_devlink_port(dev))
		devlink_port_type_eth_set(rb_netdev_devlink_port(dev), dev);
	return err;
}

static inline void rb_unregister_netdev(struct net_device *dev)
{
	if (rb_netdev_devlink_port(dev))
		devlink_port_type_clear(rb_netdev_devlink_port(dev));
	unregister_netdev(dev);
}

#define devlink_port_type_eth_set(port) devlink_port_type_eth_set(port, NULL)
#endif

#if !defined(HAVE_DEVLINK_PORT_ATTRS)
#define RB_IS_port_function_hw_addr_get RB_ABSENT
#define RB_IS_port_function_hw_addr_set RB_ABSENT
#elif !defined(HAVE_DEVL_LOCK)
/* The core asks about every port of the instance, and here the netdev's own is among them. */
static inline bool rb_port_has_function(const struct devlink_port *port)
{
	return port->attrs.flavour == DEVLINK_PORT_FLAVOUR_PCI_PF ||
	       port->attrs.flavour == DEVLINK_PORT_FLAVOUR_PCI_VF;
}

#ifdef HAVE_DEVLINK_HW_ADDR_DEVLINK
#define RB_PORT_ARGUMENTS struct devlink *devlink, struct devlink_port *port
#else
#define RB_PORT_ARGUMENTS struct devlink_port *port
#endif

#define RB_THUNK_HW_ADDR(name, f, address_type, length_type)                           \
	static int name(RB_PORT_ARGUMENTS, address_type address, length_type length,   \
			struct netlink_ext_ack *extack)                                \
	{                                                                              \
		return rb_port_has_function(port) ? f(port, address, length, extack) : \
						    -EOPNOTSUPP;                       \
	}

#define RB_IS_port_function_hw_addr_get RB_THUNKED(port_function_hw_addr_get)
#define RB_IS_port_function_hw_addr_set RB_THUNKED(port_function_hw_addr_set)
#define RB_THUNK_port_function_hw_addr_get(name, f, table) RB_THUNK_HW_ADDR(name, f, u8 *, int *)
#define RB_THUNK_port_function_hw_addr_set(name, f, table) \
	RB_THUNK_HW_ADDR(name, f, const u8 *, int)
#endif

#if defined(HAVE_DEVLINK_PORT_SF) && !defined(HAVE_DEVLINK_PORT_OPS)
/* The core calls these for any port, and names a port by its index. The rule of this name finds it. */
struct devlink_port *rb_devlink_port_by_index(struct devlink *devlink, unsigned int index);

#define rb_if_subfunction(port, call) \
	((port)->attrs.flavour == DEVLINK_PORT_FLAVOUR_PCI_SF ? (call) : -EOPNOTSUPP)

#define RB_IS_port_new RB_THUNKED(port_new)
#define RB_THUNK_port_new(name, f, table)                                                    \
	static int name(struct devlink *devlink, const struct devlink_port_new_attrs *attrs, \
			struct netlink_ext_ack *extack, unsigned int *index)                 \
	{                                                                                    \
		struct devlink_port *port;                                                   \
		int err = f(devlink, attrs, extack, &port);                                  \
                                                                                             \
		if (!err)                                                                    \
			*index = port->index;                                                \
		return err;                                                                  \
	}

#define RB_IS_port_del RB_THUNKED(port_del)
#define RB_THUNK_port_del(name, f, table)                                                  \
	static int name(struct devlink *devlink, unsigned int index,                       \
			struct netlink_ext_ack *extack)                                    \
	{                                                                                  \
		struct devlink_port *port = rb_devlink_port_by_index(devlink, index);      \
                                                                                           \
		return port ? rb_if_subfunction(port, f(devlink, port, extack)) : -ENODEV; \
	}

#define RB_IS_port_fn_state_get RB_THUNKED(port_fn_state_get)
#define RB_THUNK_port_fn_state_get(name, f, table)                                             \
	static int name(struct devlink_port *port, enum devlink_port_fn_state *state,          \
			enum devlink_port_fn_opstate *opstate, struct netlink_ext_ack *extack) \
	{                                                                                      \
		return rb_if_subfunction(port, f(port, state, opstate, extack));               \
	}

#define RB_IS_port_fn_state_set RB_THUNKED(port_fn_state_set)
#define RB_THUNK_port_fn_state_set(name, f, table)                                   \
	static int name(struct devlink_port *port, enum devlink_port_fn_state state, \
			struct netlink_ext_ack *extack)                              \
	{                                                                            \
		return rb_if_subfunction(port, f(port, state, extack));              \
	}
#endif

#ifndef HAVE_DEVLINK_PORT_SF
/* Only the manager of subfunctions gets here, and that is compiled out. */
#define devlink_port_attrs_pci_sf_set(port, controller, pf, sf, external) \
	((void)(pf), (void)WARN_ON_ONCE(1))
#endif

#endif
