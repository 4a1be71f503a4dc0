/* SPDX-License-Identifier: GPL-2.0-only */
/* An older ib_core's shapes, which Kbuild tells of. The compat layer is under test, so is not used. */
#ifndef OLDER_H
#define OLDER_H

#ifdef INIT_RDMA_OBJ_SIZE
#define VERB(device, name) ((device)->ops.name)
#define DRIVER_OF(device) ((device)->ops.driver_id)
/* MANA answers queries, but makes no objects for the kernel. */
#define FOR_ALL_DEVICES .no_kverbs_req = true,
#define serves_kernel(device) ((device)->kverbs_provider)
#else
#ifdef SLOT_TABLE
#define SLOTS(device) (&(device)->ops)
#define rdma_destroy_ah_user(ah, flags, udata) rdma_destroy_ah(ah, flags)
#else
#define SLOTS(device) (device)
#define rdma_create_ah(pd, address, flags) rdma_create_ah(pd, address)
#define rdma_destroy_ah_user(ah, flags, udata) rdma_destroy_ah(ah)
#endif
#define VERB(device, name) (SLOTS(device)->name)
#define DRIVER_OF(device) ((device)->driver_id)
#define FOR_ALL_DEVICES
#define ib_dealloc_pd_user(pd, udata) (ib_dealloc_pd(pd), 0)
#define ib_destroy_cq_user(cq, udata) ib_destroy_cq(cq)
#define ib_destroy_srq_user(srq, udata) ib_destroy_srq(srq)
#define dereg_mr_of(device, mr) SLOTS(device)->dereg_mr(mr)

/* This core offers every device to its users, and one that cannot serve them must refuse. */
static bool serves_kernel(struct ib_device *device)
{
	struct ib_cq_init_attr attr = { .cqe = 1 };

	/* Asking any other would add commands to what the oracle compares. */
	return rdma_cap_ib_mad(device, 1) ||
	       PTR_ERR(ib_create_cq(device, NULL, NULL, NULL, &attr)) != -EOPNOTSUPP;
}
#endif

#ifndef dereg_mr_of
#define dereg_mr_of(device, mr) (device)->ops.dereg_mr(mr, NULL)
#endif

#ifdef VOID_DEALLOC_PD
#define ib_dealloc_pd_user(...) (ib_dealloc_pd_user(__VA_ARGS__), 0)
#endif

#ifdef SIZED_MAD
#define MADS(in, out) (void *)(in), sizeof(*(in)), (void *)(out)
#else
#define MADS(in, out) in, out
#endif

#endif
