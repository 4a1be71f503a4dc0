/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_RB_GIDS_H
#define RB_BEFORE_4_4_RB_GIDS_H

/*
 * This core keeps no GIDs for RoCE, and resolves no addresses: a GID is link-local, and holds a MAC
 * address and a VLAN. So the adapter keeps the table, with an entry for a port's netdev and one for
 * each VLAN on it, as the in-box driver does. rb/gid_events.h keeps it up to date.
 */
#include <linux/netdevice.h>

#define IB_PORT_IP_BASED_GIDS 0

struct ib_gid_attr {
	struct net_device *ndev;
};

#define RB_GID_PORTS 2
#define RB_GIDS 128

/* RTNL guards changes, and the lock reading. An entry goes before its netdev does. */
struct rb_gids {
	struct notifier_block notifier;
	struct ib_device *ibdev;
	spinlock_t lock;
	struct rb_gid {
		struct net_device *ndev;
		union ib_gid gid;
		void *context;
	} ports[RB_GID_PORTS][RB_GIDS];
};

/* What this folder keeps of a device, at the start of the adapter's part of it. */
struct rb_3_10_device {
	struct rb_gids gids;
	struct ib_pd *page_list_pd;
};

#define RB_OLDER_STATE struct rb_3_10_device older
#define rb_3_10_device(ibdev) ((struct rb_3_10_device *)(ibdev)->dev.platform_data)
#define rb_gids_of(ibdev) (&rb_3_10_device(ibdev)->gids)

static inline int rb_read_gid(struct rb_gids *gids, u8 port, int index, union ib_gid *gid,
			      struct ib_gid_attr *attr)
{
	const struct rb_gid *entry;
	unsigned long flags;

	if (index < 0 || index >= RB_GIDS)
		return -EINVAL;
	entry = &gids->ports[port - 1][index];
	spin_lock_irqsave(&gids->lock, flags);
	*gid = entry->gid;
	if (attr && (attr->ndev = entry->ndev))
		dev_hold(attr->ndev);
	spin_unlock_irqrestore(&gids->lock, flags);
	return 0;
}

#include_next <rdma/ib_cache.h>

#define ib_get_cached_gid(ibdev, port, index, gid, attr)                                         \
	(rdma_cap_eth_ah(ibdev, port) ? rb_read_gid(rb_gids_of(ibdev), port, index, gid, attr) : \
					ib_get_cached_gid(ibdev, port, index, gid))

static inline u8 *rb_mac_in_gid(u8 *mac, const union ib_gid *gid)
{
	if (gid->global.subnet_prefix != cpu_to_be64(0xfe80000000000000ULL))
		return NULL;
	memcpy(mac, gid->raw + 8, 3);
	memcpy(mac + 3, gid->raw + 13, 3);
	mac[0] ^= 2;
	return mac;
}
#define rb_core_dmac(attr) rb_mac_in_gid((u8[ETH_ALEN]){}, &(attr)->grh.dgid)

#endif
