/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_NETDEV_QUEUES_H
#define RB_NET_NETDEV_QUEUES_H

#include_next <net/netdev_queues.h>

#ifndef HAVE_NETDEV_STAT_OPS
/* These let the callbacks compile. Nothing calls them. */
struct net_device;

struct netdev_queue_stats_rx {
	u64 bytes, packets, alloc_fail;
};

struct netdev_queue_stats_tx {
	u64 bytes, packets;
};

struct netdev_stat_ops {
	void (*get_queue_stats_rx)(struct net_device *, int, struct netdev_queue_stats_rx *);
	void (*get_queue_stats_tx)(struct net_device *, int, struct netdev_queue_stats_tx *);
	void (*get_base_stats)(struct net_device *, struct netdev_queue_stats_rx *,
			       struct netdev_queue_stats_tx *);
};
#endif

#endif
