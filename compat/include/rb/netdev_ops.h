/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_NETDEV_OPS_H
#define RB_RB_NETDEV_OPS_H

/* The part of linux/netdevice.h that adapts a driver's net_device_ops. */

#ifndef HAVE_NDO_ETH_IOCTL
#define RB_IS_ndo_eth_ioctl RB_RENAMED(ndo_do_ioctl)
#endif

#ifndef HAVE_NDO_SELECT_QUEUE_THREE
#define RB_IS_ndo_select_queue RB_THUNKED(ndo_select_queue)
#define RB_THUNK_ndo_select_queue(name, f, table)                                              \
	static u16 name(struct net_device *dev, struct sk_buff *skb, struct net_device *upper, \
			select_queue_fallback_t fallback)                                      \
	{                                                                                      \
		return f(dev, skb, upper);                                                     \
	}
#endif

#ifndef HAVE_XDP_XMIT_CORE_FREES
#define RB_IS_ndo_xdp_xmit RB_THUNKED(ndo_xdp_xmit)
#define RB_THUNK_ndo_xdp_xmit(name, f, table)                                                \
	static int name(struct net_device *dev, int n, struct xdp_frame **frames, u32 flags) \
	{                                                                                    \
		int sent = f(dev, n, frames, flags);                                         \
                                                                                             \
		while (sent >= 0 && n > sent)                                                \
			xdp_return_frame_rx_napi(frames[--n]);                               \
		return sent;                                                                 \
	}
#endif

#ifndef HAVE_NDO_TX_TIMEOUT_QUEUE
/* The first queue that the watchdog would have picked. */
static inline unsigned int rb_timed_out_queue(struct net_device *dev)
{
	unsigned int i;

	for (i = 0; i < dev->real_num_tx_queues; i++) {
		struct netdev_queue *queue = netdev_get_tx_queue(dev, i);

		if (netif_xmit_stopped(queue) &&
		    time_after(jiffies, queue->trans_start + dev->watchdog_timeo))
			return i;
	}
	return 0;
}

#define RB_IS_ndo_tx_timeout RB_THUNKED(ndo_tx_timeout)
#define RB_THUNK_ndo_tx_timeout(name, f, table)  \
	static void name(struct net_device *dev) \
	{                                        \
		f(dev, rb_timed_out_queue(dev)); \
	}
#endif

#ifdef HAVE_XDP_QUERY_PROG
/*
 * The core asks which program a device has, and the drivers no longer answer. It takes the program
 * off before a device goes, so no entry outlives its device.
 */
#define RB_IS_ndo_bpf RB_THUNKED(ndo_bpf)
#define RB_THUNK_ndo_bpf(name, f, table)                                              \
	static int name(struct net_device *dev, struct netdev_bpf *bpf)               \
	{                                                                             \
		static DEFINE_XARRAY(ids);                                            \
		unsigned long key = (unsigned long)dev;                               \
		int err;                                                              \
		u32 id;                                                               \
                                                                                      \
		if (bpf->command == XDP_QUERY_PROG) {                                 \
			bpf->prog_id = xa_to_value(xa_load(&ids, key));               \
			return 0;                                                     \
		}                                                                     \
		if (bpf->command != XDP_SETUP_PROG)                                   \
			return f(dev, bpf);                                           \
		id = bpf->prog ? bpf->prog->aux->id : 0;                              \
		err = xa_reserve(&ids, key, GFP_KERNEL) ?: f(dev, bpf);               \
		if (err)                                                              \
			xa_release(&ids, key);                                        \
		else                                                                  \
			xa_store(&ids, key, id ? xa_mk_value(id) : NULL, GFP_KERNEL); \
		return err;                                                           \
	}
#endif

#endif
