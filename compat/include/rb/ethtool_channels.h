/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_ETHTOOL_CHANNELS_H
#define RB_RB_ETHTOOL_CHANNELS_H

/*
 * The checks that the baseline's core makes before it changes the number of channels, and that its
 * drivers therefore leave out. An older core keeps no record of RSS contexts, so the driver is asked.
 */
#include <linux/slab.h>

#ifdef HAVE_ETHTOOL_RXFH_PARAM
#define rb_has_rss_contexts(ops) ((ops)->cap_rss_ctx_supported)
#define rb_read_rss_context(ops, dev, table, id) \
	(ops)->get_rxfh(dev, &(struct ethtool_rxfh_param){ .indir = (table), .rss_context = (id) })
#elif !defined(rb_has_rss_contexts)
#define rb_has_rss_contexts(ops) ((ops)->get_rxfh_context)
#define rb_read_rss_context(ops, dev, table, id) (ops)->get_rxfh_context(dev, table, NULL, NULL, id)
#endif

static inline int rb_check_rss_contexts(const struct ethtool_ops *ops, struct net_device *dev,
					u32 queues)
{
	u32 size = ops->get_rxfh_indir_size(dev), highest = 0, id, i;
	u32 *table = kcalloc(size, sizeof(*table), GFP_KERNEL);
	int err = 0;

	if (!table)
		return -ENOMEM;
	/* An id that is free gives ENOENT, and the first beyond the driver's last gives EINVAL. */
	for (id = 1; !err || err == -ENOENT; id++) {
		err = rb_read_rss_context(ops, dev, table, id);
		for (i = 0; !err && i < size; i++)
			highest = max(highest, table[i]);
	}
	kfree(table);
	if (err != -EINVAL)
		return err;
	return highest < queues ? 0 : -EINVAL;
}

static inline int rb_check_channels(const struct ethtool_ops *ops, struct net_device *dev,
				    const struct ethtool_channels *wanted)
{
	if (!wanted->combined_count && (!wanted->rx_count || !wanted->tx_count))
		return -EINVAL;
	if (!rb_has_rss_contexts(ops))
		return 0;
	return rb_check_rss_contexts(ops, dev, wanted->combined_count + wanted->rx_count);
}

#define RB_IS_set_channels RB_THUNKED(set_channels)
#define RB_THUNK_set_channels(name, f, table)                                              \
	static int name(struct net_device *dev, struct ethtool_channels *wanted)           \
	{                                                                                  \
		return rb_check_channels(dev->ethtool_ops, dev, wanted) ?: f(dev, wanted); \
	}

#endif
