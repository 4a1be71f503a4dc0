/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_ETHTOOL_H
#define RB_BEFORE_4_19_LINUX_ETHTOOL_H

#include_next <linux/ethtool.h>

/* The core refuses this tunable, and further RSS contexts. So does the driver a rule that names one. */
#define ETHTOOL_PFC_PREVENTION_TOUT 3
#define PFC_STORM_PREVENTION_AUTO 0xffff
#define PFC_STORM_PREVENTION_DISABLE 0
#define ETH_RXFH_CONTEXT_ALLOC 0xffffffff
#define FLOW_RSS 0
#define RB_MEMBER_rss_context RB_NOWHERE(u32)
#define rb_has_rss_contexts(ops) false
#define rb_read_rss_context(ops, dev, table, id) (-EINVAL)

/* Drivers have left these checks to the core since. */
static inline int rb_check_most_channels(const struct ethtool_ops *ops, struct net_device *dev,
					 const struct ethtool_channels *wanted)
{
	struct ethtool_channels most = {};

	ops->get_channels(dev, &most);
	if (wanted->rx_count > most.max_rx || wanted->tx_count > most.max_tx ||
	    wanted->other_count > most.max_other || wanted->combined_count > most.max_combined)
		return -EINVAL;
	return 0;
}

static inline int rb_check_most_entries(const struct ethtool_ops *ops, struct net_device *dev,
					const struct ethtool_ringparam *wanted)
{
	struct ethtool_ringparam most = {};

	ops->get_ringparam(dev, &most);
	if (wanted->rx_pending > most.rx_max_pending || wanted->tx_pending > most.tx_max_pending ||
	    wanted->rx_mini_pending > most.rx_mini_max_pending ||
	    wanted->rx_jumbo_pending > most.rx_jumbo_max_pending)
		return -EINVAL;
	return 0;
}

#endif
