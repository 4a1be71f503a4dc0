/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_NETDEVICE_H
#define RB_BEFORE_4_19_LINUX_NETDEVICE_H

#include_next <linux/netdevice.h>

#include <linux/pkt_sched.h>

/* An mqprio is always of the first mode, and has no rates. rb/callbacks.h passes nothing else on. */
#define TC_SETUP_QDISC_MQPRIO ((int)TC_SETUP_MQPRIO)
#define TC_SETUP_BLOCK TC_SETUP_CLSU32

enum {
	TC_MQPRIO_MODE_DCB,
	TC_MQPRIO_MODE_CHANNEL,
};

struct tc_mqprio_qopt_offload {
	struct tc_mqprio_qopt qopt;
	u16 mode;
	u64 min_rate[TC_QOPT_MAX_QUEUE], max_rate[TC_QOPT_MAX_QUEUE];
};

enum {
	TC_BLOCK_BIND,
	TC_BLOCK_UNBIND,
};

struct tc_block_offload {
	int command;
};

/* A bond does not tell what it hashes, so the device goes by MAC addresses, as a bond does by default. */
enum netdev_lag_hash {
	NETDEV_LAG_HASH_NONE,
	NETDEV_LAG_HASH_L2,
	NETDEV_LAG_HASH_L34,
	NETDEV_LAG_HASH_L23,
	NETDEV_LAG_HASH_E23,
	NETDEV_LAG_HASH_E34,
	NETDEV_LAG_HASH_UNKNOWN,
};

#define RB_MEMBER_hash_type RB_NOWHERE(enum netdev_lag_hash)

/* Of a VF's statistics. */
#define RB_MEMBER_rx_dropped RB_NOWHERE(u64)
#define RB_MEMBER_tx_dropped RB_NOWHERE(u64)

#define NETIF_F_GRO_HW 0
#define NETIF_F_GSO_UDP_L4 0

#define netdev_WARN_ONCE(dev, fmt, ...) WARN_ONCE(1, "%s: " fmt, netdev_name(dev), ##__VA_ARGS__)

#ifndef netdev_warn_once
#define rb_netdev_once(level, dev, fmt, ...) \
	printk_once(level "%s: " fmt, netdev_name(dev), ##__VA_ARGS__)
#define netdev_err_once(...) rb_netdev_once(KERN_ERR, __VA_ARGS__)
#define netdev_warn_once(...) rb_netdev_once(KERN_WARNING, __VA_ARGS__)
#define netdev_info_once(...) rb_netdev_once(KERN_INFO, __VA_ARGS__)
#endif

/* The core's own choice reaches a driver only as an argument, which is the same function each time. */
select_queue_fallback_t rb_pick_tx __weak;
#define netdev_pick_tx(dev, skb, upper) rb_pick_tx(dev, skb)

static inline void rb_poll_controller(struct net_device *dev)
{
	struct napi_struct *napi;

	list_for_each_entry(napi, &dev->napi_list, dev_list)
		napi_schedule(napi);
}

/* What a newer core keeps of a netdev. It follows the driver's data; see linux/etherdevice.h. */
struct rb_netdev {
	unsigned int min_mtu, max_mtu;
	struct bpf_prog *xdp_prog;
};

/* Its offset is in a member that only a bus uses, and a netdev is on none. */
#define rb_netdev(netdev) ((struct rb_netdev *)(netdev_priv(netdev) + (netdev)->dev.id))

struct netdev_bpf {
	int command;
	struct bpf_prog *prog;
	struct netlink_ext_ack *extack;
};

#define XDP_XMIT_FLUSH 1
#define XDP_XMIT_FLAGS_MASK XDP_XMIT_FLUSH

#ifdef HAVE_NDO_BPF
#define rb_ndo_bpf(ops) ((ops)->ndo_xdp)
#endif
#ifndef rb_xdp_prog_id
#define rb_xdp_prog_id(prog) ((prog)->aux->id)
#endif
#ifndef rb_core_detach_xdp
#define rb_core_detach_xdp(dev) \
	(dev)->netdev_ops->ndo_xdp(dev, &(struct netdev_xdp){ .command = XDP_SETUP_PROG })
#endif

/* linux/rtnetlink.h includes this header. */
void rtnl_lock(void);
void rtnl_unlock(void);

/* This core leaves a program on a device that goes. */
static inline void rb_detach_xdp(struct net_device *dev)
{
	if (!rb_netdev(dev)->xdp_prog)
		return;
	dev_close(dev);
	rb_core_detach_xdp(dev);
}
#define unregister_netdevice(dev) (rb_detach_xdp(dev), unregister_netdevice(dev))

static inline void rb_unregister_netdev_xdp(struct net_device *dev)
{
	rtnl_lock();
	unregister_netdevice(dev);
	rtnl_unlock();
}
#define unregister_netdev rb_unregister_netdev_xdp

#endif
