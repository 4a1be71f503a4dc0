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

#endif
