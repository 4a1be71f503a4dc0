/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_NETDEV_OPS_H
#define RB_RB_NETDEV_OPS_H

/* The part of linux/netdevice.h that adapts a driver's net_device_ops. */
#include <linux/xarray.h>

#ifndef HAVE_NDO_ETH_IOCTL
#define RB_IS_ndo_eth_ioctl RB_RENAMED(ndo_do_ioctl)
#endif

#ifdef HAVE_NETDEV_PICK_TX
#define rb_keep_pick_tx(fallback) ((void)0)
#else
/* The core's own choice reaches a driver only as an argument, which is the same function each time. */
void *rb_pick_tx __weak;
#define rb_keep_pick_tx(fallback) (rb_pick_tx ?: (rb_pick_tx = (fallback)))
#ifdef HAVE_NETDEV_EXTENDED
#define netdev_pick_tx(dev, skb, upper) ((select_queue_fallback_t)rb_pick_tx)(dev, skb)
#else
#define netdev_pick_tx(dev, skb, upper) ((select_queue_fallback_t)rb_pick_tx)(dev, skb, upper)
#endif
#endif

#ifndef HAVE_NDO_SELECT_QUEUE_THREE
#define RB_IS_ndo_select_queue RB_THUNKED(ndo_select_queue)
#define RB_THUNK_ndo_select_queue(name, f, table)                                      \
	static u16 name(struct net_device *dev, struct sk_buff *skb, rb_upper_t upper, \
			select_queue_fallback_t fallback)                              \
	{                                                                              \
		(void)rb_keep_pick_tx(fallback);                                       \
		return f(dev, skb, upper);                                             \
	}
#endif

#ifndef HAVE_NDO_BPF
/* No program can be attached. */
#define RB_IS_ndo_bpf RB_ABSENT
#define RB_IS_ndo_xdp_xmit RB_ABSENT
#define rb_ndo_bpf(ops) false
#define rb_bpf_extack(bpf) ((struct netlink_ext_ack *)NULL)
#else
#ifndef rb_ndo_bpf
#define rb_ndo_bpf(ops) ((ops)->ndo_bpf)
#endif
#define rb_bpf_extack(bpf) ((bpf)->extack)
#endif

#if defined(HAVE_NDO_BPF) && !defined(HAVE_XDP_XMIT_CORE_FREES)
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

#ifndef HAVE_NDO_XSK_WAKEUP
#define RB_IS_ndo_xsk_wakeup RB_ABSENT
#endif

#ifndef HAVE_NDO_BRIDGE_SETLINK_EXTACK
#define RB_IS_ndo_bridge_setlink RB_THUNKED(ndo_bridge_setlink)
#define RB_THUNK_ndo_bridge_setlink(name, f, table)                                  \
	static int name(struct net_device *dev, struct nlmsghdr *message, u16 flags) \
	{                                                                            \
		return f(dev, message, flags, NULL);                                 \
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

#if defined(HAVE_NDO_BPF) && defined(HAVE_XDP_QUERY_PROG)
/*
 * The core asks which program a device has, and the drivers no longer answer. It takes the program
 * off before a device goes, so no entry outlives its device.
 */
#define RB_IS_ndo_bpf RB_THUNKED(ndo_bpf)
#define RB_THUNK_ndo_bpf(name, f, table)                                                   \
	static int name(struct net_device *dev, struct netdev_bpf *bpf)                    \
	{                                                                                  \
		static DEFINE_XARRAY(ids);                                                 \
		unsigned long key = (unsigned long)dev;                                    \
		void *old;                                                                 \
		int err;                                                                   \
                                                                                           \
		if (bpf->command == XDP_QUERY_PROG) {                                      \
			bpf->prog_id = xa_to_value(xa_load(&ids, key));                    \
			return 0;                                                          \
		}                                                                          \
		if (bpf->command != XDP_SETUP_PROG)                                        \
			return f(dev, bpf);                                                \
		/* Only this first store can fail, and nobody asks meanwhile. */           \
		old = xa_store(&ids, key, xa_mk_value(bpf->prog ? bpf->prog->aux->id : 0), \
			       GFP_KERNEL);                                                \
		if (xa_is_err(old))                                                        \
			return xa_err(old);                                                \
		err = f(dev, bpf);                                                         \
		if (err || !bpf->prog)                                                     \
			xa_store(&ids, key, err ? old : NULL, GFP_KERNEL);                 \
		return err;                                                                \
	}
#endif

#endif
