/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_ABSENT_H
#define RB_RB_VERBS_ABSENT_H

/*
 * The part of rdma/ib_verbs.h for what mlx5 has and a core without a table of callbacks cannot use:
 * signature offload, counters for each QP, and paging. It lets the code compile.
 */
/* rb/verbs_slots.h refuses such an MR, so none is ever posted. */
#define IB_MR_TYPE_INTEGRITY IB_MR_TYPE_SIGNATURE
#define IB_WR_REG_MR_INTEGRITY IB_WR_REG_SIG_MR
#define IB_QP_CREATE_INTEGRITY_EN IB_QP_CREATE_SIGNATURE_EN
#define IB_MR_TYPE_DM (IB_MR_TYPE_SG_GAPS + 1)
#define RB_IS_alloc_mr_integrity RB_ABSENT
#define RB_IS_map_mr_sg_pi RB_ABSENT
#define rb_mr_type(mr) ((int)IB_MR_TYPE_MEM_REG)
#define rb_mr_sig_attrs(mr) ((struct ib_sig_attrs *)NULL)
#define rb_qp_integrity(qp) false

struct rdma_counter {
	struct ib_device *device;
	struct rdma_hw_stats *stats;
	u32 id, port;
};

#define RB_IS_counter_alloc_stats RB_ABSENT
#define RB_IS_counter_bind_qp RB_ABSENT
#define RB_IS_counter_dealloc RB_ABSENT
#define RB_IS_counter_unbind_qp RB_ABSENT
#define RB_IS_counter_update_stats RB_ABSENT
#define rb_qp_counter(qp) ((struct rdma_counter *){ NULL })

#ifndef HAVE_IB_SLOT_TABLE
enum ib_uverbs_advise_mr_advice {
	IB_UVERBS_ADVISE_MR_ADVICE_PREFETCH,
	IB_UVERBS_ADVISE_MR_ADVICE_PREFETCH_WRITE,
};
#endif

#define rb_umem_is_odp(umem) false
#define RDMA_NLDEV_ATTR_STAT_HWCOUNTERS RDMA_NLDEV_ATTR_UNSPEC
/* backports/without_ioctl_objects.sed has compiled out what makes one. */
#define RB_IS_destroy_flow_action RB_GONE

/* Such a core offers device memory only to a driver that brings its own tree of ioctl objects. */
#define RB_IS_alloc_dm RB_ABSENT
#define RB_IS_dealloc_dm RB_ABSENT
#define RB_IS_reg_dm_mr RB_ABSENT

#endif
