/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_RB_GID_EVENTS_H
#define RB_BEFORE_4_4_RB_GID_EVENTS_H

/* Keeps the table of rb/gids.h, and the driver's, in step with the netdevs. */
#include <linux/if_vlan.h>
#include <linux/rtnetlink.h>

static inline union ib_gid rb_gid_of(struct net_device *ndev)
{
	union ib_gid gid;

	iboe_mac_vlan_to_ll(&gid, ndev->dev_addr, rdma_vlan_dev_vlan_id(ndev));
	return gid;
}

/* With no netdev, it deletes the entry. */
static inline void rb_write_gid(struct rb_gids *gids, u8 port, int index, struct net_device *ndev)
{
	struct rb_gid *entry = &gids->ports[port - 1][index];
	union ib_gid gid = ndev ? rb_gid_of(ndev) : (union ib_gid){};
	struct ib_event event = { gids->ibdev, { .port_num = port }, IB_EVENT_GID_CHANGE };

	if (!ndev)
		rb_4_14_del_gid(gids->ibdev, port, index, &entry->context);
	else if (rb_4_14_add_gid(gids->ibdev, port, index, &gid, &(rb_core_gid_attr){ ndev },
				 &entry->context))
		return;
	spin_lock_irq(&gids->lock);
	entry->gid = gid;
	entry->ndev = ndev;
	spin_unlock_irq(&gids->lock);
	ib_dispatch_event(&event);
}

static inline bool rb_is_on_port(struct net_device *ndev, struct net_device *port_dev)
{
	return port_dev && ndev->reg_state == NETREG_REGISTERED &&
	       net_eq(dev_net(ndev), &init_net) &&
	       (ndev == port_dev || rdma_vlan_dev_real_dev(ndev) == port_dev);
}

/* The first entry is the port's own. */
static inline void rb_add_gid(struct rb_gids *gids, u8 port, struct net_device *ndev, int first)
{
	struct rb_gid *table = gids->ports[port - 1];
	int index, empty = -1;

	for (index = RB_GIDS - 1; index >= first; index--) {
		if (table[index].ndev == ndev)
			return;
		if (!table[index].ndev)
			empty = index;
	}
	if (empty >= 0)
		rb_write_gid(gids, port, empty, ndev);
}

/* "leaving" is a netdev that is being unregistered, or moved to another namespace. */
static inline void rb_update_gids(struct rb_gids *gids, u8 port, struct net_device *leaving)
{
	struct net_device *port_dev = rb_slots(gids->ibdev)->get_netdev(gids->ibdev, port), *ndev;
	struct net_device *staying = port_dev == leaving ? NULL : port_dev;
	int index;

	for (index = 0; index < RB_GIDS; index++) {
		struct rb_gid *entry = &gids->ports[port - 1][index];
		union ib_gid now;

		if (!entry->ndev)
			continue;
		now = rb_gid_of(entry->ndev);
		if (entry->ndev == leaving || !rb_is_on_port(entry->ndev, staying) ||
		    memcmp(&now, &entry->gid, sizeof(now)))
			rb_write_gid(gids, port, index, NULL);
	}
	if (staying)
		rb_add_gid(gids, port, staying, 0);
	for_each_netdev(&init_net, ndev) if (ndev != staying && ndev != leaving &&
					     rb_is_on_port(ndev, staying))
		rb_add_gid(gids, port, ndev, 1);
	dev_put(port_dev);
}

static inline int rb_gids_event(struct notifier_block *notifier, unsigned long event, void *ndev)
{
	struct rb_gids *gids = container_of(notifier, struct rb_gids, notifier);
	unsigned int port;

	if (event != NETDEV_REGISTER && event != NETDEV_UNREGISTER && event != NETDEV_CHANGEADDR &&
	    event != NETDEV_UP)
		return NOTIFY_DONE;
	rdma_for_each_port(gids->ibdev, port) if (rdma_cap_roce_gid_table(gids->ibdev, port))
		rb_update_gids(gids, port, event == NETDEV_UNREGISTER ? ndev : NULL);
	return NOTIFY_DONE;
}

static inline int rb_start_gids(struct rb_gids *gids)
{
	gids->notifier.notifier_call = rb_gids_event;
	return register_netdevice_notifier(&gids->notifier);
}

/* Unregistering the notifier tells it that each netdev leaves, one by one, which would only churn. */
static inline int rb_ignore_event(struct notifier_block *notifier, unsigned long event, void *ndev)
{
	return NOTIFY_DONE;
}

static inline void rb_stop_gids(struct rb_gids *gids)
{
	int port, index;

	rtnl_lock();
	gids->notifier.notifier_call = rb_ignore_event;
	for (port = 1; port <= RB_GID_PORTS; port++)
		for (index = 0; index < RB_GIDS; index++)
			if (gids->ports[port - 1][index].ndev)
				rb_write_gid(gids, port, index, NULL);
	rtnl_unlock();
	unregister_netdevice_notifier(&gids->notifier);
}

#endif
