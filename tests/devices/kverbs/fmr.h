/* SPDX-License-Identifier: GPL-2.0-only */
/* The step of kverbs.c for fast memory regions: a QP that is connected to itself writes into one. */
#include <linux/delay.h>

#define FMR_ADDRESS 0x40000000
#define FMR_PAGES 2

struct fmr_loop {
	struct ib_qp *qp;
	struct ib_fmr *fmr;
	/* The source, then the pages to be mapped. */
	u8 *memory;
	dma_addr_t bus;
};

static bool fmr_connect(struct ib_qp *qp)
{
	struct ib_qp_attr attr = { .port_num = PORT,
				   .qp_access_flags = IB_ACCESS_REMOTE_WRITE,
				   .path_mtu = IB_MTU_1024,
				   .dest_qp_num = qp->qp_num };
	static const struct {
		enum ib_qp_state state;
		int mask;
	} path[] = {
		{ IB_QPS_RESET },
		{ IB_QPS_INIT, IB_QP_PORT | IB_QP_PKEY_INDEX | IB_QP_ACCESS_FLAGS },
		{ IB_QPS_RTR, IB_QP_AV | IB_QP_PATH_MTU | IB_QP_DEST_QPN | IB_QP_RQ_PSN |
				      IB_QP_MAX_DEST_RD_ATOMIC | IB_QP_MIN_RNR_TIMER },
		{ IB_QPS_RTS, IB_QP_SQ_PSN | IB_QP_TIMEOUT | IB_QP_RETRY_CNT | IB_QP_RNR_RETRY |
				      IB_QP_MAX_QP_RD_ATOMIC },
	};
	bool ok = own_address(&attr.ah_attr);
	size_t i;

	for (i = 0; ok && i < ARRAY_SIZE(path); i++) {
		attr.qp_state = path[i].state;
		ok = CALL(ib_modify_qp, qp, &attr, IB_QP_STATE | path[i].mask);
	}
	return ok;
}

/* Writes across the border between the region's two pages. */
static bool fmr_write(struct fmr_loop *loop, u32 key, enum ib_wc_status status)
{
	struct ib_sge source = { loop->bus, 2, loop->qp->pd->local_dma_lkey };
	struct ib_rdma_wr request = {
		{ .opcode = IB_WR_RDMA_WRITE, .sg_list = &source, .num_sge = 1 },
		FMR_ADDRESS + PAGE_SIZE - 1,
		key
	};
	struct ib_wc wc = { .status = IB_WC_RESP_TIMEOUT_ERR };
	void *bad;
	int tries;

	memset(loop->memory + PAGE_SIZE, 0, FMR_PAGES * PAGE_SIZE);
	if (!fmr_connect(loop->qp) || !CALL(ib_post_send, loop->qp, &request.wr, (void *)&bad))
		return false;
	for (tries = 0; tries < 1000 && !ib_poll_cq(loop->qp->send_cq, 1, &wc); tries++)
		msleep(10);
	return EXPECT(wc.status, status);
}

/* The region starts with page @first of the two, and goes on with the other. */
static bool fmr_use(struct fmr_loop *loop, int first)
{
	u64 pages[FMR_PAGES] = { loop->bus + (1 + first) * PAGE_SIZE,
				 loop->bus + (2 - first) * PAGE_SIZE };

	return CALL(ib_map_phys_fmr, loop->fmr, pages, FMR_PAGES, FMR_ADDRESS) &&
	       fmr_write(loop, loop->fmr->rkey, IB_WC_SUCCESS) &&
	       EXPECT(loop->memory[(2 + first) * PAGE_SIZE - 1], 'a') &&
	       EXPECT(loop->memory[(2 - first) * PAGE_SIZE], 'b');
}

static bool fmr_life(struct fmr_loop *loop)
{
	u64 page = loop->bus;
	LIST_HEAD(list);
	u32 first_key;
	bool ok;

	ok = EXPECT(-ib_map_phys_fmr(loop->fmr, &page, 1, FMR_ADDRESS + 1), EINVAL) &&
	     EXPECT(-ib_map_phys_fmr(loop->fmr, &page, FMR_PAGES + 1, FMR_ADDRESS), EINVAL) &&
	     fmr_use(loop, 0);
	first_key = loop->fmr->rkey;
	ok = ok && fmr_use(loop, 1) && fmr_write(loop, first_key, IB_WC_REM_ACCESS_ERR) &&
	     EXPECT(-ib_map_phys_fmr(loop->fmr, &page, 1, FMR_ADDRESS), EINVAL) &&
	     EXPECT(-ib_dealloc_fmr(loop->fmr), EBUSY);
	list_add(&loop->fmr->list, &list);
	ok = CALL(ib_unmap_fmr, &list) && ok &&
	     fmr_write(loop, loop->fmr->rkey, IB_WC_REM_ACCESS_ERR) && fmr_use(loop, 0);
	return CALL(ib_unmap_fmr, &list) && CALL(ib_dealloc_fmr, loop->fmr) && ok;
}

static bool step_fmr(void)
{
	struct ib_fmr_attr attr = { FMR_PAGES, .max_maps = 2, .page_shift = PAGE_SHIFT };
	struct ib_cq_init_attr entries = { .cqe = 8 };
	struct ib_pd *pd = MAKE(PD, ib_alloc_pd, device, 0);
	struct ib_cq *cq = MAKE(PLAIN_CQ, ib_create_cq, device, NULL, NULL, NULL, &entries);
	struct ib_qp_init_attr init = {
		.send_cq = cq, .recv_cq = cq, .cap = { 4, 4, 1, 1 }, .qp_type = IB_QPT_RC
	};
	struct fmr_loop loop = { pd && cq ? MAKE(QP, ib_create_qp, pd, &init) : NULL };
	size_t size = (1 + FMR_PAGES) * PAGE_SIZE;
	bool ok;

	if (!loop.qp || !EXPECT(device->attrs.max_map_per_fmr > 2, true))
		return false;
	loop.memory = dma_alloc_coherent(device->dma_device, size, &loop.bus, GFP_KERNEL);
	if (!loop.memory)
		return false;
	memcpy(loop.memory, "ab", 2);
	loop.fmr = ib_alloc_fmr(pd, IB_ACCESS_LOCAL_WRITE | IB_ACCESS_REMOTE_WRITE, &attr);
	ok = succeeded("ib_alloc_fmr", PTR_ERR_OR_ZERO(loop.fmr)) && fmr_life(&loop);
	dma_free_coherent(device->dma_device, size, loop.memory, loop.bus);
	return ok;
}
