/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_RDMA_IB_VERBS_H
#define RB_BEFORE_4_19_RDMA_IB_VERBS_H

#include_next <rdma/ib_verbs.h>

/* 4.19's verbs over 4.14's. */
#include <linux/etherdevice.h>
#include <linux/pci.h>

/* These have the core's types in their prototypes, and so come before ours take the names. */
#include_next <rdma/ib_cache.h>
#include_next <rdma/ib_addr.h>

#include <rb/addresses.h>
#include <rb/verbs_unknown.h>
#include <rb/slot_table.h>

/* The core knows neither a driver nor a QP of its own by a number. */
enum rdma_driver_id {
	RDMA_DRIVER_MLX5 = 1,
	RDMA_DRIVER_MLX4,
};

#define RB_MEMBER_driver_id RB_NOWHERE(enum rdma_driver_id)
#define IB_QPT_DRIVER 0xff

/* Nor does it track objects. */
#define rdma_restrack_no_track(res) ((void)0)
#define IB_UVERBS_CQ_FLAGS_TIMESTAMP_COMPLETION IB_CQ_FLAGS_TIMESTAMP_COMPLETION

/* It has one limit for both directions. */
#define rb_max_recv_sge min
#define RB_MEMBER_max_send_sge RB_CALLED(max_sge)
#define RB_MEMBER_max_recv_sge RB_CALLED(max_sge)
/* rb/slots.h sets the flag that this replaced, and the member that that flag did. */
#define RDMA_CORE_CAP_IB_GRH_REQUIRED 0x8000
#define RB_MEMBER_ip_gids RB_NOWHERE(bool)

/* The core looks for GIDs when a link comes up, and when a bond changes. */
#define rdma_roce_rescan_device(ibdev) ((void)(ibdev))

/* Only the kernel's own users can moderate a CQ. */
#define IB_USER_VERBS_EX_CMD_MODIFY_CQ 57
#define RB_MEMBER_cq_caps RB_NOWHERE(struct rb_cq_caps)

struct rb_cq_caps {
	u16 max_cq_moderation_count, max_cq_moderation_period;
};

/* A work request is not constant here, though no driver writes to one. */
#define rdma_wr(request) ((const struct ib_rdma_wr *)(request))
#define atomic_wr(request) ((const struct ib_atomic_wr *)(request))
#define ud_wr(request) ((const struct ib_ud_wr *)(request))
#define ib_post_send(qp, request, bad) rb_slots((qp)->device)->post_send(qp, request, bad)
#define ib_post_recv(qp, request, bad) rb_slots((qp)->device)->post_recv(qp, request, bad)
#ifndef reg_wr
#define reg_wr(request) ((const struct ib_reg_wr *)(request))
#endif

#define ib_access_writable(access)                                                                 \
	(!!((access) & (IB_ACCESS_LOCAL_WRITE | IB_ACCESS_REMOTE_WRITE | IB_ACCESS_REMOTE_ATOMIC | \
			IB_ACCESS_MW_BIND)))

/* The mark lets rb/slots.h find the mapping again if the device goes. */
static inline int rdma_user_mmap_io(struct ib_ucontext *context, struct vm_area_struct *vma,
				    unsigned long pfn, unsigned long size, pgprot_t prot)
{
	if (!(vma->vm_flags & VM_SHARED) || vma->vm_end - vma->vm_start != size)
		return -EINVAL;
	vma->vm_page_prot = prot;
	vma->vm_private_data = context;
	return io_remap_pfn_range(vma, vma->vm_start, pfn, size, prot) ? -EAGAIN : 0;
}

#endif
