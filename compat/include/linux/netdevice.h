/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_NETDEVICE_H
#define RB_LINUX_NETDEVICE_H

#include_next <linux/netdevice.h>

#ifndef HAVE_NETIF_QUEUE_SET_NAPI
/* Only the netlink family that reports them reads these, and it is absent too. */
enum netdev_queue_type {
	NETDEV_QUEUE_TYPE_RX,
	NETDEV_QUEUE_TYPE_TX,
};

#define netif_queue_set_napi(dev, index, type, napi) ((void)(dev), (void)(index), (void)(type))
#define netif_napi_set_irq(napi, irq) ((void)(irq))
#endif

/* "features" is the set that the device is about to get. */
#if defined(HAVE_NETDEV_NETNS_IMMUTABLE)
#define rb_set_netns_immutable(dev, features, on) ((dev)->netns_immutable = (on))
#elif !defined(NETIF_F_NETNS_LOCAL)
#define rb_set_netns_immutable(dev, features, on) ((dev)->netns_local = (on))
#else
#define rb_set_netns_immutable(dev, features, on) \
	((features) = (on) ? (features) | NETIF_F_NETNS_LOCAL : (features) & ~NETIF_F_NETNS_LOCAL)
#endif

#endif
