/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef GENERATIONS_H
#define GENERATIONS_H

/* The kernel's own verbs of 3.10 to 4.14, told apart by macros that came with each. */

#ifdef IB_FW_VERSION_NAME_MAX
#define set_lid(address, lid) ((address)->type = RDMA_AH_ATTR_TYPE_IB, (address)->ib.dlid = (lid))
#else
#define set_lid(address, lid) ((address)->dlid = (lid))
#endif

/* What IPoIB's connected mode makes its QPs with. */
#if defined(RDMA_CORE_PORT_IBA_IB) && !defined(IB_FW_VERSION_NAME_MAX)
#define IPOIB_FLAGS IB_QP_CREATE_USE_GFP_NOIO
#else
#define IPOIB_FLAGS 0
#endif

#ifdef IB_DEVICE_NODE_DESC_MAX
#define alloc_pd(device) ib_alloc_pd(device, 0)
#define map_mr(mr, list, count) ib_map_mr_sg(mr, list, count, NULL, PAGE_SIZE)
#else
#define alloc_pd ib_alloc_pd
#define map_mr(mr, list, count) ib_map_mr_sg(mr, list, count, PAGE_SIZE)
#endif

#ifdef RDMA_CORE_PORT_IBA_IB
#define create_cq(device, size) \
	ib_create_cq(device, NULL, NULL, NULL, &(struct ib_cq_init_attr){ size })
#define alloc_mr(pd, pages) ib_alloc_mr(pd, IB_MR_TYPE_MEM_REG, pages)
#define free_list(list) ((void)0)

static int post_registration(struct ib_qp *qp, struct ib_mr *mr, void **list, const u64 *pages,
			     u64 iova, int rights)
{
	struct ib_reg_wr wr = {
		.wr.opcode = IB_WR_REG_MR, .mr = mr, .key = mr->rkey, .access = rights
	};
	struct scatterlist pieces[2];
	struct ib_send_wr *bad;
	int i;

	sg_init_table(pieces, 2);
	for (i = 0; i < 2; i++) {
		sg_dma_address(&pieces[i]) = pages[i];
		sg_dma_len(&pieces[i]) = PAGE_SIZE;
	}
	if (map_mr(mr, pieces, 2) != 2)
		return -EINVAL;
	mr->iova = iova;
	return ib_post_send(qp, &wr.wr, &bad);
}

static int post_write(struct ib_qp *qp, struct ib_sge *source, u64 iova, u32 key)
{
	struct ib_rdma_wr wr = { { .opcode = IB_WR_RDMA_WRITE, .sg_list = source, .num_sge = 1 },
				 iova,
				 key };
	struct ib_send_wr *bad;

	return ib_post_send(qp, &wr.wr, &bad);
}
#else
#define create_cq(device, size) ib_create_cq(device, NULL, NULL, NULL, size, 0)
#define alloc_mr ib_alloc_fast_reg_mr
#define free_list(list) ((list) ? ib_free_fast_reg_page_list(list) : (void)0)

static int post_registration(struct ib_qp *qp, struct ib_mr *mr, void **list, const u64 *pages,
			     u64 iova, int rights)
{
	struct ib_fast_reg_page_list *made = ib_alloc_fast_reg_page_list(qp->device, 2);
	struct ib_send_wr *bad, wr = {
		.opcode = IB_WR_FAST_REG_MR,
		.wr.fast_reg = { iova, made, PAGE_SHIFT, 2, 2 * PAGE_SIZE, rights, mr->rkey },
	};

	if (IS_ERR(made))
		return PTR_ERR(made);
	*list = made;
	memcpy(made->page_list, pages, 2 * sizeof(*pages));
	return ib_post_send(qp, &wr, &bad);
}

static int post_write(struct ib_qp *qp, struct ib_sge *source, u64 iova, u32 key)
{
	struct ib_send_wr *bad, wr = { .opcode = IB_WR_RDMA_WRITE,
				       .sg_list = source,
				       .num_sge = 1,
				       .wr.rdma = { iova, key } };

	return ib_post_send(qp, &wr, &bad);
}
#endif

#endif
