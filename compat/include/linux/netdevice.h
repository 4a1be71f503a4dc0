/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_NETDEVICE_H
#define RB_LINUX_NETDEVICE_H

#include_next <linux/netdevice.h>

/* On the baseline, drivers get this one through the header above. */
#include <linux/refcount.h>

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

#ifndef HAVE_NETDEV_EXTENDED
typedef struct net_device *rb_upper_t;
#endif
#ifndef rb_netdev_extended
#define rb_netdev_extended(dev) (dev)
#endif

#include <rb/netdev_ops.h>

#ifndef HAVE_NETDEV_XMIT_MORE
/* Each caller has the packet that it is sending under this name. */
#define netdev_xmit_more() ((bool)skb->xmit_more)
#endif

#ifndef HAVE_NETDEV_TX_SENT_QUEUE_MORE
/* Whether to ring the doorbell. */
static inline bool __netdev_tx_sent_queue(struct netdev_queue *queue, unsigned int bytes, bool more)
{
	netdev_tx_sent_queue(queue, bytes);
	return !more || netif_xmit_stopped(queue);
}
#endif

#ifndef GRO_LEGACY_MAX_SIZE
#define GRO_LEGACY_MAX_SIZE 65536u
#endif

#ifndef HAVE_LAG_HASH_VLAN_SRCMAC
/* No bond has it. */
#define NETDEV_LAG_HASH_VLAN_SRCMAC (NETDEV_LAG_HASH_UNKNOWN + 1)
#endif

#ifndef HAVE_NETDEVICE_TRACKER
typedef struct {
} netdevice_tracker;
#endif

#ifndef HAVE_NETDEV_HOLD
/* The baseline's drivers pass NULL, which the old calls do not take. */
static inline void rb_dev_hold(struct net_device *dev)
{
	if (dev)
		dev_hold(dev);
}

static inline void rb_dev_put(struct net_device *dev)
{
	if (dev)
		dev_put(dev);
}
#undef dev_hold
#undef dev_put
#define dev_hold rb_dev_hold
#define dev_put rb_dev_put
#define netdev_hold(dev, tracker, gfp) rb_dev_hold(dev)
#define netdev_put(dev, tracker) rb_dev_put(dev)
#endif

#ifndef HAVE_NETIF_NAPI_ADD_WEIGHT
/* On EL7 the old call is a macro, and the function of its name is for another napi_struct. */
static inline void rb_napi_add(struct net_device *dev, struct napi_struct *napi,
			       int (*poll)(struct napi_struct *, int), int weight)
{
	netif_napi_add(dev, napi, poll, weight);
}
#define netif_napi_add_weight rb_napi_add
#define netif_napi_add_tx(dev, napi, poll) netif_tx_napi_add(dev, napi, poll, NAPI_POLL_WEIGHT)
#endif

#ifndef HAVE_NETIF_NAPI_ADD_DEFAULT
/* The kernel's own headers still pass a weight. */
#define rb_napi_add_first(dev, napi, poll, weight, ...) rb_napi_add(dev, napi, poll, weight)
#undef netif_napi_add
#define netif_napi_add(...) rb_napi_add_first(__VA_ARGS__, NAPI_POLL_WEIGHT, ~)
#endif

#if defined(HAVE_SYNCHRONIZE_SCHED) && defined(CONFIG_PREEMPT_RCU)
#define synchronize_net() (synchronize_net(), synchronize_sched())
#endif

#ifdef HAVE_NAPI_HASH_DEL
/* A poll arms its queue after it has let go of the NAPI, and the driver is about to free that queue. */
#define netif_napi_del(napi) (netif_napi_del(napi), synchronize_net())
#endif

#ifndef HAVE_NETIF_SET_TSO_MAX_SIZE
#define netif_set_tso_max_size(dev, size) \
	netif_set_gso_max_size(dev, min_t(unsigned int, size, GSO_MAX_SIZE))
#endif

#ifndef HAVE_NETIF_CARRIER_EVENT
#ifdef HAVE_CARRIER_UP_COUNT
#define rb_count_carrier_flap(dev) \
	(atomic_inc(&(dev)->carrier_up_count), atomic_inc(&(dev)->carrier_down_count))
#else
#define rb_count_carrier_flap(dev) atomic_add(2, &(dev)->carrier_changes)
#endif

#define netif_carrier_event(dev)                              \
	do {                                                  \
		if ((dev)->reg_state == NETREG_UNINITIALIZED) \
			break;                                \
		rb_count_carrier_flap(dev);                   \
		linkwatch_fire_event(dev);                    \
	} while (0)
/* Until then, this took no pointer to const either. */
#define netif_device_present(dev) netif_device_present((struct net_device *)(dev))
#endif

#ifndef netdev_lockdep_set_classes
/* 5.4 and 5.5 give each device its own lock classes. */
#define netdev_lockdep_set_classes(dev) ((void)(dev))
#endif

#ifndef HAVE_NET_PREFETCH
#define net_prefetch prefetch
#define net_prefetchw prefetchw
#endif

#ifndef HAVE_NETDEV_NOTIFIER_NET
/* The drivers' handlers pick their own devices, so they may as well hear of all. */
struct netdev_net_notifier {
};

#define register_netdevice_notifier_net(net, nb) register_netdevice_notifier(nb)
#define unregister_netdevice_notifier_net(net, nb) unregister_netdevice_notifier(nb)
#define register_netdevice_notifier_dev_net(dev, nb, nn) \
	((void)(dev), register_netdevice_notifier(nb))
#define unregister_netdevice_notifier_dev_net(dev, nb, nn) \
	((void)(dev), unregister_netdevice_notifier(nb))
#endif

#ifndef HAVE_DEV_ADDR_MOD
#define dev_addr_mod(dev, offset, part, length) \
	((void)memcpy((dev)->dev_addr + (offset), part, length))
#endif

/* Features that the kernel does not know are neither offered nor asked for. */
#ifndef NETIF_F_HW_MACSEC
#define NETIF_F_HW_MACSEC 0
#endif
#ifndef NETIF_F_HW_TLS_TX
#define NETIF_F_HW_TLS_TX 0
#endif
#ifndef NETIF_F_HW_TLS_RX
#define NETIF_F_HW_TLS_RX 0
#endif
#ifndef NETIF_F_GSO_IPXIP4
#define NETIF_F_GSO_IPXIP4 0
#define NETIF_F_GSO_IPXIP6 0
#endif

#ifndef HAVE_NETDEV_NOTIFY_PEERS_LOCKED
static inline void __netdev_notify_peers(struct net_device *dev)
{
	call_netdevice_notifiers(NETDEV_NOTIFY_PEERS, dev);
	call_netdevice_notifiers(NETDEV_RESEND_IGMP, dev);
}
#endif

#endif
