/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_IB_VERBS_H
#define RB_RDMA_IB_VERBS_H

#include_next <rdma/ib_verbs.h>

/* On the baseline, drivers get this one through the header above. */
#include <linux/etherdevice.h>

#ifndef HAVE_RDMA_DRIVER_MANA
/* rdma-core sends this number with each ioctl; the core only compares it with ours. */
#define RDMA_DRIVER_MANA ((enum rdma_driver_id)20)
#endif

#ifndef HAVE_IB_RATE_800_GBPS
/* rdma-core's number. It reaches the driver from user space, and never goes back to the core. */
#define IB_RATE_800_GBPS 23
#endif

#ifndef HAVE_IB_DEVICE_GET_NETDEV
static inline struct net_device *rb_ib_device_get_netdev(struct ib_device *ibdev, u32 port)
{
	struct ib_port_data *data;
	struct net_device *netdev;
	unsigned long flags;

	if (!rdma_is_port_valid(ibdev, port) || !ibdev->port_data)
		return NULL;
	if (ibdev->ops.get_netdev)
		return ibdev->ops.get_netdev(ibdev, port);
	data = &ibdev->port_data[port];
	spin_lock_irqsave(&data->netdev_lock, flags);
	netdev = rcu_dereference_protected(data->netdev, lockdep_is_held(&data->netdev_lock));
	if (netdev)
		dev_hold(netdev);
	spin_unlock_irqrestore(&data->netdev_lock, flags);
	return netdev;
}
#define ib_device_get_netdev rb_ib_device_get_netdev
#endif

#ifndef HAVE_RDMA_ROCE_RESCAN_PORT
/* A rescan only adds what is missing, so the other ports are none the worse. */
#define rdma_roce_rescan_port(ibdev, port) rdma_roce_rescan_device(ibdev)
#endif

#ifdef HAVE_IB_SUB_DEVICES
#define rb_ib_is_smi(ibdev) ((ibdev)->type == RDMA_DEVICE_TYPE_SMI)
#else
#define rb_ib_is_smi(ibdev) ((void)(ibdev), false)
#endif

#endif
