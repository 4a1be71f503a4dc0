/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_RB_VERBS_UNKNOWN_H
#define RB_BEFORE_4_19_RB_VERBS_UNKNOWN_H

/*
 * The part of rdma/ib_verbs.h for the objects that mlx5 has and this core does not know. They let
 * the code compile: no user can make one, since each comes by ioctl or in a request that it refuses.
 */
struct ib_counters {
	struct ib_device *device;
	atomic_t usecnt;
};

struct ib_counters_read_attr {
	u64 *counters_buff;
	u32 ncounters, flags;
};

enum {
	IB_COUNTER_PACKETS,
	IB_COUNTER_BYTES,
};

struct ib_dm {
	struct ib_device *device;
};

struct ib_dm_alloc_attr;

struct ib_dm_mr_attr {
	u64 length, offset;
	u32 access_flags;
};

struct ib_flow_action {
	enum {
		IB_FLOW_ACTION_UNSPECIFIED
	} type;
};

/* The core refuses a flow with one of these parts, or with this flag. */
enum {
	IB_FLOW_SPEC_ESP = 0x34,
	IB_FLOW_SPEC_GRE = 0x51,
	IB_FLOW_SPEC_MPLS = 0x60,
	IB_FLOW_SPEC_ACTION_HANDLE = 0x1002,
	IB_FLOW_SPEC_ACTION_COUNT,
};

#define IB_FLOW_ATTR_FLAGS_EGRESS BIT(2)

struct rb_flow_part {
	struct {
		__be16 c_ks_res0_ver, protocol;
		__be32 key, tag;
	} val, mask;
	struct ib_flow_action *act;
	struct ib_counters *counters;
};

#define RB_MEMBER_gre RB_NOWHERE(struct rb_flow_part)
#define RB_MEMBER_mpls RB_NOWHERE(struct rb_flow_part)
#define RB_MEMBER_action RB_NOWHERE(struct rb_flow_part)
#define RB_MEMBER_flow_count RB_NOWHERE(struct rb_flow_part)

/* The core refuses a QP with this padding, so the device does not offer it. */
#define IB_DEVICE_PCI_WRITE_END_PADDING 0

/* User space's numbers. The core passes these on, or refuses them. */
#define IB_QP_CREATE_PCI_WRITE_END_PADDING BIT(11)
#define IB_WQ_FLAGS_PCI_WRITE_END_PADDING BIT(3)
#define IB_UVERBS_CQ_FLAGS_IGNORE_OVERRUN IB_CQ_FLAGS_IGNORE_OVERRUN

#define RDMA_NLDEV_ATTR_DRIVER RDMA_NLDEV_ATTR_UNSPEC

#endif
