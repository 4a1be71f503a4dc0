/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_ETHERDEVICE_H
#define RB_BEFORE_4_19_LINUX_ETHERDEVICE_H

#include_next <linux/etherdevice.h>

static inline struct net_device *rb_alloc_etherdev_mqs(size_t size, unsigned int tx,
						       unsigned int rx)
{
	size_t offset = ALIGN(size, __alignof__(struct rb_netdev));
	struct net_device *dev = alloc_etherdev_mqs(offset + sizeof(struct rb_netdev), tx, rx);

	if (dev)
		dev->dev.id = offset;
	return dev;
}
#define alloc_etherdev_mqs rb_alloc_etherdev_mqs

#endif
