/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_UDP_TUNNEL_NIC_H
#define RB_RB_UDP_TUNNEL_NIC_H

/*
 * The part of net/udp_tunnel.h for a core that keeps no table of tunnel ports, and announces each
 * port from where a driver cannot sleep. Any announcement starts a work item. That has all ports
 * announced again, and tells the driver what differs, so there is nothing to count.
 */
#include <linux/rtnetlink.h>

#define UDP_TUNNEL_NIC_INFO_IPV4_ONLY BIT(2)
#define UDP_TUNNEL_NIC_INFO_STATIC_IANA_VXLAN BIT(3)

/* The drivers have one table, for VXLAN. */
struct udp_tunnel_nic_info {
	int (*set_port)(struct net_device *, unsigned int, unsigned int, struct udp_tunnel_info *);
	int (*unset_port)(struct net_device *, unsigned int, unsigned int,
			  struct udp_tunnel_info *);
	int (*sync_table)(struct net_device *, unsigned int);
	unsigned int flags;
	struct {
		unsigned int n_entries, tunnel_types;
	} tables[1];
};

#if defined(HAVE_NDO_UDP_TUNNEL_ADD) || defined(HAVE_NETDEV_EXTENDED)
struct rb_tunnel_table {
	struct hlist_node node;
	struct net_device *dev;
	const struct udp_tunnel_nic_info *info;
	struct work_struct work;

	/* Under RTNL. */
	struct task_struct *asking;
	unsigned int size;
	struct rb_tunnel_slot {
		/* What the device has, and a port that it lacks. Each is 0 for none. */
		__be16 port, lacking;
		bool in_use;
	} slots[];
};

struct hlist_head rb_tunnel_tables __weak;
spinlock_t rb_tunnel_tables_lock __weak = __SPIN_LOCK_UNLOCKED(rb_tunnel_tables_lock);

#define rb_for_each_slot(slot, table) \
	for (slot = (table)->slots; slot < (table)->slots + (table)->size; slot++)

/* A table lives as long as its netdev. */
static inline struct rb_tunnel_table *rb_tunnel_table(struct net_device *dev)
{
	struct rb_tunnel_table *table;

	spin_lock(&rb_tunnel_tables_lock);
	hlist_for_each_entry(table, &rb_tunnel_tables, node) if (table->dev == dev) break;
	spin_unlock(&rb_tunnel_tables_lock);
	return table;
}

static inline void rb_tunnel_note(struct rb_tunnel_table *table, const struct udp_tunnel_info *ti)
{
	unsigned int flags = table->info->flags;
	struct rb_tunnel_slot *slot;

	if (ti->type != UDP_TUNNEL_TYPE_VXLAN ||
	    (flags & UDP_TUNNEL_NIC_INFO_IPV4_ONLY && ti->sa_family != AF_INET) ||
	    (flags & UDP_TUNNEL_NIC_INFO_STATIC_IANA_VXLAN && ti->port == htons(4789)))
		return;
	rb_for_each_slot(slot, table)
	{
		if (slot->port == ti->port) {
			slot->in_use = true;
			return;
		}
	}
	rb_for_each_slot(slot, table)
	{
		if (!slot->lacking || slot->lacking == ti->port) {
			slot->lacking = ti->port;
			return;
		}
	}
}

/* Returns whether the slot has changed. */
static inline bool rb_tunnel_set(struct rb_tunnel_table *table, struct rb_tunnel_slot *slot,
				 __be16 port)
{
	struct udp_tunnel_info ti = { .type = UDP_TUNNEL_TYPE_VXLAN, .port = port ?: slot->port };
	typeof(table->info->set_port) call = port ? table->info->set_port : table->info->unset_port;
	int err = call ? call(table->dev, 0, slot - table->slots, &ti) : 0;

	if (err)
		netdev_warn(table->dev, "cannot change the offload of VXLAN port %u: %d\n",
			    ntohs(ti.port), err);
	else
		slot->port = port;
	return !err;
}

static inline void rb_tunnel_update(struct rb_tunnel_table *table, bool changed)
{
	struct rb_tunnel_slot *slot, *next = table->slots;

	rb_for_each_slot(slot, table)
	{
		slot->in_use = false;
		slot->lacking = 0;
	}
	WRITE_ONCE(table->asking, current);
	udp_tunnel_get_rx_info(table->dev);
	WRITE_ONCE(table->asking, NULL);

	rb_for_each_slot(slot, table)
	{
		if (slot->port && !slot->in_use)
			changed |= rb_tunnel_set(table, slot, 0);
		if (!slot->port && next->lacking)
			changed |= rb_tunnel_set(table, slot, next++->lacking);
	}
	if (changed && table->info->sync_table && table->info->sync_table(table->dev, 0))
		netdev_warn(table->dev, "cannot change the offload of VXLAN ports\n");
}

/* A driver that has detached its netdev asks for the ports when it is back. */
static inline void rb_tunnel_work(struct work_struct *work)
{
	struct rb_tunnel_table *table = container_of(work, struct rb_tunnel_table, work);

	rtnl_lock();
	if (table->dev->reg_state == NETREG_REGISTERED && netif_device_present(table->dev))
		rb_tunnel_update(table, false);
	rtnl_unlock();
}

static inline void rb_tunnel_announced(struct net_device *dev, struct udp_tunnel_info *ti)
{
	struct rb_tunnel_table *table = rb_tunnel_table(dev);

	if (table && READ_ONCE(table->asking) == current)
		rb_tunnel_note(table, ti);
	else if (table)
		schedule_work(&table->work);
}

/* The device has forgotten its ports. */
static inline void udp_tunnel_nic_reset_ntf(struct net_device *dev)
{
	struct rb_tunnel_table *table = rb_tunnel_table(dev);
	struct rb_tunnel_slot *slot;
	bool had_ports = false;

	if (!table)
		return;
	rb_for_each_slot(slot, table)
	{
		had_ports |= slot->port != 0;
		slot->port = 0;
	}
	rb_tunnel_update(table, had_ports);
}

#define udp_tunnel_nic_get_port(dev, table, index, ti) \
	(*(ti) = (struct udp_tunnel_info){ .port = rb_tunnel_table(dev)->slots[index].port })

/* Without memory, the stack does the checksums and the segmentation, as for any unknown port. */
static inline void rb_set_udp_tunnel_nic(struct net_device *dev,
					 const struct udp_tunnel_nic_info *info)
{
	unsigned int size = info->tables[0].n_entries;
	struct rb_tunnel_table *table;

	/* mlx5 says it again, with the same values, at each change of mode. */
	if (rb_tunnel_table(dev))
		return;
	table = kzalloc(sizeof(*table) + size * sizeof(*table->slots), GFP_KERNEL);
	if (!table)
		return;
	table->dev = dev;
	table->info = info;
	table->size = size;
	INIT_WORK(&table->work, rb_tunnel_work);
	spin_lock(&rb_tunnel_tables_lock);
	hlist_add_head(&table->node, &rb_tunnel_tables);
	spin_unlock(&rb_tunnel_tables_lock);
}

/* Not under RTNL, if the netdev has a table. */
static inline void rb_free_netdev(struct net_device *dev)
{
	struct rb_tunnel_table *table = rb_tunnel_table(dev);

	if (table) {
		spin_lock(&rb_tunnel_tables_lock);
		hlist_del(&table->node);
		spin_unlock(&rb_tunnel_tables_lock);
		cancel_work_sync(&table->work);
		kfree(table);
	}
	free_netdev(dev);
}
#define free_netdev rb_free_netdev

#define RB_IS_ndo_features_check RB_JOINED(ndo_features_check)
#ifdef HAVE_NETDEV_EXTENDED
#define RB_THUNK_ndo_features_check(name, f, table)         \
	.extended.ndo_udp_tunnel_add = rb_tunnel_announced, \
	.extended.ndo_udp_tunnel_del = rb_tunnel_announced
#else
#define RB_THUNK_ndo_features_check(name, f, table) \
	.ndo_udp_tunnel_add = rb_tunnel_announced, .ndo_udp_tunnel_del = rb_tunnel_announced
#endif
#else
/* The device learns of no port, and the drivers leave an unknown port's packets to the stack. */
#define rb_set_udp_tunnel_nic(dev, info) ((void)(info))
#define udp_tunnel_nic_get_port(dev, table, index, info) (*(info) = (struct udp_tunnel_info){})
#define udp_tunnel_nic_reset_ntf(dev) ((void)(dev))
#endif

#endif
