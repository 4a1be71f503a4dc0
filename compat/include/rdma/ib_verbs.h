/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_IB_VERBS_H
#define RB_RDMA_IB_VERBS_H

#include_next <rdma/ib_verbs.h>

/* On the baseline, drivers get this one through the header above. */
#include <linux/etherdevice.h>

#ifdef HAVE_IB_DEVICE_OPS
#define rb_ib_ops(ibdev) (&(ibdev)->ops)
#define rb_driver_udata(attrs) (&(attrs)->driver_udata)
#define rb_mr_type(mr) ((mr)->type)
#define rb_mr_sig_attrs(mr) ((mr).sig_attrs)
#define rb_qp_integrity(qp) ((qp).integrity_en)
#define rb_qp_counter(qp) ((qp)->counter)
#define rb_umem_is_odp(umem) ((umem)->is_odp)
#endif

/* What backports/members.sed makes of uses that need more than rb_member(). */
#ifdef HAVE_IB_SGID_ATTR
#define rb_ah_sgid(ah, port, index) ((ah)->sgid_attr->gid)
#define rb_max_recv_sge(recv, send) (recv)
#endif
#ifdef HAVE_IB_AH_TYPE
#define rb_ah_type(ah, port) ((ah)->type)
#endif
#ifdef HAVE_IB_WQ
#define RB_WR_CQE(cqe) .wr_cqe = (cqe)
#endif
#ifdef HAVE_IB_RDMA_WR
#define rb_local_dma_lkey(pd) ((pd)->local_dma_lkey)
#define rb_registered(request, mr, member) ((mr)->member)
#endif

#ifndef HAVE_RDMA_DRIVER_MANA
/* rdma-core sends this number with each ioctl; the core only compares it with ours. */
#define RDMA_DRIVER_MANA ((enum rdma_driver_id)20)
#endif

#ifndef HAVE_IB_RATE_800_GBPS
/* rdma-core's number. It reaches the driver from user space, and never goes back to the core. */
#define IB_RATE_800_GBPS 23
#endif

#if !defined(HAVE_IB_DEVICE_GET_NETDEV) && defined(HAVE_IB_DEVICE_OPS)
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

#ifdef HAVE_IB_KERNEL_CAP_FLAGS
#define rb_first_kernel_caps(attr, flags) ((attr)->kernel_cap_flags = (flags))
#else
#define rb_first_kernel_caps(attr, flags) ((attr)->device_cap_flags |= (flags))
#define kernel_cap_flags device_cap_flags
#define IBK_BLOCK_MULTICAST_LOOPBACK IB_DEVICE_BLOCK_MULTICAST_LOOPBACK
#define IBK_INTEGRITY_HANDOVER IB_DEVICE_INTEGRITY_HANDOVER
#define IBK_LOCAL_DMA_LKEY IB_DEVICE_LOCAL_DMA_LKEY
#define IBK_ON_DEMAND_PAGING IB_DEVICE_ON_DEMAND_PAGING
#define IBK_SG_GAPS_REG IB_DEVICE_SG_GAPS_REG
#define IBK_UD_TSO IB_DEVICE_UD_TSO
#define IBK_VIRTUAL_FUNCTION IB_DEVICE_VIRTUAL_FUNCTION
#endif

/* Since 5.11 this is an enumerator, of the same value and type. */
#define IB_QP_ATTR_STANDARD_BITS ((int)GENMASK(20, 0))

#ifndef HAVE_IB_GET_UDP_SPORT
#define rdma_get_udp_sport(label, local_qpn, remote_qpn) \
	rdma_flow_label_to_udp_sport((label) ?: rdma_calc_flow_label(local_qpn, remote_qpn))
#endif

#ifndef HAVE_IB_RESTRACK_NO_TRACK
/* The old core decides by the QP's type. */
#define rdma_restrack_no_track(res) ((void)(res))
#endif

#if !defined(HAVE_IB_PORT_IMMUTABLE_READ) && defined(HAVE_IB_DEVICE_OPS)
#define ib_port_immutable_read(ibdev, port) (&(ibdev)->port_data[port].immutable)
#endif

#ifdef HAVE_IB_STAT_DESC
#define rb_optional_counters(count) (count)
#define rb_disable_counter(stats, index) set_bit(index, (stats)->is_disabled)
#else
#define rb_optional_counters(count) 0
#define rb_disable_counter(stats, index) WARN_ON_ONCE(1)
#define IB_STAT_FLAG_OPTIONAL 1

struct rdma_stat_desc {
	const char *name;
	unsigned int flags;
	const void *priv;
};

/* The core frees the result in one piece, so its list of names follows the values. */
static inline struct rdma_hw_stats *rb_alloc_hw_stats(const struct rdma_stat_desc *descs, int count,
						      unsigned long lifespan)
{
	struct rdma_hw_stats *stats =
		kzalloc(sizeof(*stats) + count * (sizeof(u64) + sizeof(char *)), GFP_KERNEL);
	const char **names;
	int i;

	if (!stats)
		return NULL;
	names = (const char **)&stats->value[count];
	for (i = 0; i < count; i++)
		names[i] = descs[i].name;
	stats->names = names;
	stats->num_counters = count;
	stats->lifespan = msecs_to_jiffies(lifespan);
	return stats;
}
#define rdma_alloc_hw_stats_struct rb_alloc_hw_stats
#endif

#ifdef HAVE_IB_PORT_U32
typedef u32 rb_ib_port_t;
#else
typedef u8 rb_ib_port_t;
#endif

#ifndef HAVE_IB_CHECK_MR_ACCESS_DEVICE
/* What the newer check adds is left to ib_umem_get(), which refuses paging on demand. */
#define ib_check_mr_access(ibdev, flags) ib_check_mr_access(flags)
#endif

#ifndef HAVE_IB_MMAP_ENTRY
#include <rb/verbs_mmap.h>
#endif

#ifdef HAVE_IB_AH_INIT_ATTR
#define rb_xmit_slave(attr) ((attr)->xmit_slave)
#else
/* The core picks no slave, so the device spreads QPs over the bond as it does in the in-box driver. */
#define rb_xmit_slave(attr) ((struct net_device *)NULL)

struct rdma_ah_init_attr {
	struct rdma_ah_attr *ah_attr;
	u32 flags;
};
#endif

#ifdef HAVE_IB_SPEED_U16
#define rb_fill_speed(attr, call)                      \
	({                                             \
		u16 *rb_speed = &(attr)->active_speed; \
		call;                                  \
	})
#else
#define IB_SPEED_NDR 128
#define rb_fill_speed(attr, call)                           \
	({                                                  \
		u16 rb_speed[1] = { (attr)->active_speed }; \
		int rb_err = (call);                        \
                                                            \
		(attr)->active_speed = *rb_speed;           \
		rb_err;                                     \
	})
#endif

#ifndef HAVE_IB_RELAXED_ORDERING
/* User space's numbers. The old core does not announce them, so none should arrive. */
#define IB_ACCESS_RELAXED_ORDERING BIT(20)
#define IB_ACCESS_OPTIONAL GENMASK(29, 20)
#endif

#ifndef HAVE_IB_FLOW_LABEL
#define IB_GRH_FLOWLABEL_MASK 0xfffff

/* Both ends of a connection must arrive at the same port, whatever their kernels. */
static inline u32 rdma_calc_flow_label(u32 local_qpn, u32 remote_qpn)
{
	u64 product = (u64)local_qpn * remote_qpn;

	product ^= product >> 20;
	return (product ^ product >> 40) & IB_GRH_FLOWLABEL_MASK;
}

static inline u16 rdma_flow_label_to_udp_sport(u32 label)
{
	return 0xc000 | ((label & 0x3fff) ^ (label >> 14 & 0x3f));
}
#endif

#ifndef HAVE_IB_FILL_RES_RAW
/* These let the callbacks compile. Nothing calls them. */
struct ib_odp_counters {
	atomic64_t faults, invalidations, prefetch;
};

#define RDMA_NLDEV_ATTR_RES_RAW RDMA_NLDEV_ATTR_UNSPEC
#define rdma_nl_stat_hwcounter_entry(msg, name, value) ((void)(value), -EOPNOTSUPP)
#define rdma_nl_put_driver_string(msg, name, value) (-EOPNOTSUPP)
#endif

#ifdef HAVE_IB_WIDTH_2X
#define rb_port_cap_flags2(attr) ((attr)->port_cap_flags2)
#else
/* User space's numbers. rb/verbs_slots.h keeps the width from the core, which passes a rate on. */
#define IB_WIDTH_2X 16
#define IB_RATE_50_GBPS 20
#define IB_RATE_400_GBPS 21
#define rb_port_cap_flags2(attr) ((u16){ 0 })
#endif

#ifndef HAVE_IB_TM_CAP_RNDV_RC
#define IB_TM_CAP_RNDV_RC IB_TM_CAP_RC
#endif

#ifdef HAVE_IB_DMAH
#define RB_DMAH(name) struct ib_dmah *name,
#define rb_has_dmah(name) (name)
#else
#define RB_DMAH(name)
#define rb_has_dmah(name) false
#endif

#endif
