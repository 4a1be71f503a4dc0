// SPDX-License-Identifier: GPL-2.0-only
/*
 * For kernels before 4.19, which kverbs does not build for. It loads only if a QP that is connected to
 * itself can register two pages by a work request, in reverse order, and write to them by that key.
 * The port must be InfiniBand.
 */
#include <linux/delay.h>
#include <linux/module.h>
#include <rdma/ib_verbs.h>

#include "generations.h"

#define PORT 1
#define IOVA 0x10000
#define SIZE (2 * PAGE_SIZE)
#define RIGHTS (IB_ACCESS_LOCAL_WRITE | IB_ACCESS_REMOTE_WRITE)

static struct ib_device *device;

static int connect_to_itself(struct ib_qp *qp)
{
	struct ib_qp_attr attr = {
		.qp_state = IB_QPS_INIT,
		.port_num = PORT,
		.qp_access_flags = RIGHTS,
		.path_mtu = IB_MTU_1024,
		.dest_qp_num = qp->qp_num,
		.ah_attr.port_num = PORT,
	};
	struct ib_port_attr port;
	int err = ib_query_port(device, PORT, &port);

	err = err   ?:
		      ib_modify_qp(qp, &attr,
				   IB_QP_STATE | IB_QP_PORT | IB_QP_PKEY_INDEX |
					   IB_QP_ACCESS_FLAGS);
	attr.qp_state = IB_QPS_RTR;
	set_lid(&attr.ah_attr, port.lid);
	err = err   ?:
		      ib_modify_qp(qp, &attr,
				   IB_QP_STATE | IB_QP_AV | IB_QP_PATH_MTU | IB_QP_DEST_QPN |
					   IB_QP_RQ_PSN | IB_QP_MAX_DEST_RD_ATOMIC |
					   IB_QP_MIN_RNR_TIMER);
	attr.qp_state = IB_QPS_RTS;
	return err   ?:
		       ib_modify_qp(qp, &attr,
				    IB_QP_STATE | IB_QP_SQ_PSN | IB_QP_TIMEOUT | IB_QP_RETRY_CNT |
					    IB_QP_RNR_RETRY | IB_QP_MAX_QP_RD_ATOMIC);
}

static int await(struct ib_cq *cq)
{
	struct ib_wc wc;
	int tries;

	for (tries = 0; tries < 500; tries++) {
		if (ib_poll_cq(cq, 1, &wc) == 1)
			return wc.status == IB_WC_SUCCESS ? 0 : -EIO;
		msleep(10);
	}
	return -ETIMEDOUT;
}

/* The first half of the memory is the source, and the second the target. */
static int transfer(struct ib_qp *qp, struct ib_mr *mr, u8 *memory, u64 dma)
{
	u64 pages[2] = { dma + SIZE + PAGE_SIZE, dma + SIZE };
	struct ib_sge source = { dma, SIZE, device->local_dma_lkey };
	void *list = NULL;
	int i, err;

	for (i = 0; i < SIZE; i++)
		memory[i] = i % 251;
	err = post_registration(qp, mr, &list, pages, IOVA, RIGHTS) ?: await(qp->send_cq);
	err = err ?: post_write(qp, &source, IOVA, mr->rkey) ?: await(qp->send_cq);
	free_list(list);
	if (!err && (memcmp(memory, memory + SIZE + PAGE_SIZE, PAGE_SIZE) ||
		     memcmp(memory + PAGE_SIZE, memory + SIZE, PAGE_SIZE)))
		err = -EBADMSG;
	return err;
}

static int with_qp(struct ib_qp *qp)
{
	struct ib_mr *mr = alloc_mr(qp->pd, 2);
	dma_addr_t dma;
	u8 *memory;
	int err;

	if (IS_ERR(mr))
		return PTR_ERR(mr);
	memory = dma_zalloc_coherent(device->dma_device, 2 * SIZE, &dma, GFP_KERNEL);
	err = memory ? connect_to_itself(qp) ?: transfer(qp, mr, memory, dma) : -ENOMEM;
	ib_dereg_mr(mr);
	if (memory)
		dma_free_coherent(device->dma_device, 2 * SIZE, memory, dma);
	return err;
}

static int with_pd(struct ib_pd *pd)
{
	struct ib_cq *cq = create_cq(device, 8);
	struct ib_qp_init_attr init = {
		.send_cq = cq,
		.recv_cq = cq,
		.cap = { 4, 4, 1, 1 },
		.sq_sig_type = IB_SIGNAL_ALL_WR,
		.qp_type = IB_QPT_RC,
		.create_flags = IPOIB_FLAGS,
	};
	struct ib_qp *qp;
	int err;

	if (IS_ERR(cq))
		return PTR_ERR(cq);
	qp = ib_create_qp(pd, &init);
	err = IS_ERR(qp) ? PTR_ERR(qp) : with_qp(qp);
	if (!IS_ERR(qp))
		ib_destroy_qp(qp);
	ib_destroy_cq(cq);
	return err;
}

static void add_device(struct ib_device *added)
{
	device = added;
}

static struct ib_client client = { .name = "fastreg", .add = add_device };

static int __init start(void)
{
	int err = ib_register_client(&client);
	struct ib_pd *pd;

	if (err)
		return err;
	pd = device ? alloc_pd(device) : ERR_PTR(-ENODEV);
	err = IS_ERR(pd) ? PTR_ERR(pd) : with_pd(pd);
	if (!IS_ERR(pd))
		ib_dealloc_pd(pd);
	ib_unregister_client(&client);
	return err;
}
module_init(start);

MODULE_DESCRIPTION("Fast registration for the device model tests");
MODULE_LICENSE("GPL");
