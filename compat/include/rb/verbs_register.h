/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_REGISTER_H
#define RB_RB_VERBS_REGISTER_H

/* The part of the verbs adapter that tells an older core at registration what the tables hold. */

#ifndef HAVE_IB_PORT_STATS
static const struct attribute_group *const rb_device_group __maybe_unused;

#define RB_IS_device_group RB_KEPT
#define RB_THUNK_device_group(name, group, table) \
	static const struct attribute_group *const rb_device_group = group;
#define rb_set_device_group(ibdev) rdma_set_device_sysfs_group(ibdev, rb_device_group)
/* The core offers its own clients no device that lacks this callback. */
#define rb_hide_from_kernel(ibdev) (rb_ib_ops(ibdev)->get_dma_mr = NULL)
#else
#define rb_set_device_group(ibdev) ((void)0)
#define rb_hide_from_kernel(ibdev) ((void)0)
#endif

#ifndef HAVE_IB_CREATE_USER_AH
/* There is one slot, create_ah, which a driver fills with the same function. */
static const bool rb_has_user_ah __maybe_unused;

#define RB_IS_create_user_ah RB_KEPT
#define RB_THUNK_create_user_ah(name, f, table) static const bool rb_has_user_ah = true;

#define RB_CMD(name) BIT_ULL(IB_USER_VERBS_CMD_##name)
#define RB_EX(name) BIT_ULL(IB_USER_VERBS_EX_CMD_##name)

/* The baseline's core offers all of these. Those whose callback is missing are dropped later. */
static inline void rb_set_commands(struct ib_device *ibdev, bool user_ah)
{
	ibdev->uverbs_cmd_mask |=
		RB_CMD(GET_CONTEXT) | RB_CMD(QUERY_DEVICE) | RB_CMD(QUERY_PORT) | RB_CMD(ALLOC_PD) |
		RB_CMD(DEALLOC_PD) | RB_CMD(REG_MR) | RB_CMD(REREG_MR) | RB_CMD(DEREG_MR) |
		RB_CMD(ALLOC_MW) | RB_CMD(DEALLOC_MW) | RB_CMD(CREATE_COMP_CHANNEL) |
		RB_CMD(CREATE_CQ) | RB_CMD(RESIZE_CQ) | RB_CMD(DESTROY_CQ) | RB_CMD(CREATE_QP) |
		RB_CMD(MODIFY_QP) | RB_CMD(QUERY_QP) | RB_CMD(DESTROY_QP) | RB_CMD(OPEN_QP) |
		RB_CMD(ATTACH_MCAST) | RB_CMD(DETACH_MCAST) | RB_CMD(CREATE_SRQ) |
		RB_CMD(CREATE_XSRQ) | RB_CMD(MODIFY_SRQ) | RB_CMD(QUERY_SRQ) | RB_CMD(DESTROY_SRQ) |
		RB_CMD(OPEN_XRCD) | RB_CMD(CLOSE_XRCD);
	if (user_ah)
		ibdev->uverbs_cmd_mask |= RB_CMD(CREATE_AH) | RB_CMD(DESTROY_AH);
	rb_member(ibdev, uverbs_ex_cmd_mask) |=
		RB_EX(QUERY_DEVICE) | RB_EX(CREATE_CQ) | RB_EX(MODIFY_CQ) | RB_EX(CREATE_QP) |
		RB_EX(MODIFY_QP) | RB_EX(CREATE_FLOW) | RB_EX(DESTROY_FLOW) | RB_EX(CREATE_WQ) |
		RB_EX(MODIFY_WQ) | RB_EX(DESTROY_WQ) | RB_EX(CREATE_RWQ_IND_TBL) |
		RB_EX(DESTROY_RWQ_IND_TBL);
}
#else
#define rb_set_commands(...) ((void)0)
#endif

#ifdef HAVE_IB_REGISTER_DMA_DEVICE
#define rb_ib_register (ib_register_device)
#else
#ifdef HAVE_IB_DEVICE_OPS
#define rb_register_named (ib_register_device)
#else
#include <rb/verbs_slots_register.h>
#define rb_register_named rb_register_slots
#endif

/* The core takes the parent, which is the same device in all three providers. */
#define rb_ib_register(ibdev, name, dma_device) \
	(WARN_ON((dma_device) != (ibdev)->dev.parent) ? -EINVAL : rb_register_named(ibdev, name))
#endif

#if !defined(HAVE_IB_PORT_STATS) || !defined(HAVE_IB_CREATE_USER_AH)
/* Each provider registers its device in the file that has its main table. */
#define ib_register_device(ibdev, name, dma_device)                          \
	(rb_set_device_group(ibdev), rb_set_commands(ibdev, rb_has_user_ah), \
	 rb_ib_register(ibdev, name, dma_device))
#endif

#endif
