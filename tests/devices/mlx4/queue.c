// SPDX-License-Identifier: GPL-2.0-only
/* A QP's two queues of work queue entries (WQEs): running the one, and flushing both. */
#include "mlx4.h"

#define WQE_COMPLETE 0x0c
#define CQE_IS_SEND BIT(6)

bool queue_read(struct mlx4 *d, const struct qp *qp, const struct work_queue *queue, uint8_t *data,
		size_t size)
{
	/* A WQE may wrap around. */
	for (size_t done = 0, i = queue->next; done < size; done += queue->stride, i++)
		if (!model_pages_read(&d->model, &qp->pages,
				      queue->offset + i % queue->entries * queue->stride,
				      data + done, MIN(size - done, queue->stride)))
			return false;
	return true;
}

uint16_t queue_posted(struct mlx4 *d, const struct qp *qp)
{
	uint8_t record[4];

	if (!qp->rq.entries ||
	    !model_dma_read(&d->model, ldq_be_p(qp->context + QPC_DOORBELL), record, 4))
		return 0;
	smp_rmb();
	return ldl_be_p(record) - qp->rq.next;
}

static bool send_next(struct mlx4 *d, struct qp *qp)
{
	uint8_t wqe[MAX_WQE_SIZE], cqe[ENTRY_SIZE] = {};
	enum rdma_status status = RDMA_OK;
	size_t size;

	if (!queue_read(d, qp, &qp->sq, wqe, 4) ||
	    !(wqe[WQE_OWNER] & 0x80) != !(qp->sq.next & qp->sq.entries))
		return false;
	smp_rmb();
	queue_read(d, qp, &qp->sq, wqe, MLX_SEGMENT);
	size = (wqe[WQE_SEGMENTS] & 0x3f) * MLX_SEGMENT;
	if (size < (qp_is_raw_ethernet(qp) ? 2 : 1) * MLX_SEGMENT)
		return reject(d, false, "an empty send WQE");
	if (!queue_read(d, qp, &qp->sq, wqe, size))
		return false;
	if (qp->state == QP_ERROR)
		status = RDMA_FLUSHED;
	else if (qp_is_raw_ethernet(qp))
		ethernet_send(d, qp, wqe, size);
	else
		status = rdma_send(d, qp, wqe, size);
	if (status == RDMA_WAIT)
		return false;

	if (status || wqe[WQE_FLAGS] & WQE_COMPLETE) {
		stl_be_p(cqe + CQE_QPN, qp->object.id);
		stl_be_p(cqe + CQE_LENGTH, qp->progress.bytes);
		stw_be_p(cqe + CQE_WQE_INDEX, qp->sq.next);
		cqe[CQE_SYNDROME] = status;
		cqe[CQE_OPCODE] = CQE_IS_SEND | (status ? CQE_ERROR : wqe[WQE_OPCODE] & 0x1f);
		cq_complete(d, get24(qp->context + QPC_SEND_CQ), cqe);
	}
	qp->sq.next += DIV_ROUND_UP(size, qp->sq.stride);
	if (status)
		qp_fail(d, qp);
	return true;
}

static void send_all(struct mlx4 *d, struct qp *qp)
{
	qp->sq.used = true;
	while (send_next(d, qp))
		;
}

void send_doorbell(struct mlx4 *d, unsigned int uar, uint32_t qpn)
{
	struct qp *qp = model_get(&d->model, &qp_kind, qpn);

	if (!qp)
		return;
	if (qp->state < QP_RTS || uar != get24(qp->context + QPC_UAR) || qp_is_rss(qp))
		model_reject(&d->model, "QP %#x cannot send, or not through UAR %u", qpn, uar);
	else
		send_all(d, qp);
}

void queues_flush(struct mlx4 *d, struct qp *qp)
{
	/* Some QPs have a send queue only in name. */
	if (qp->sq.used)
		send_all(d, qp);
	for (uint16_t left = queue_posted(d, qp); left; left--) {
		uint8_t cqe[ENTRY_SIZE] = {
			[CQE_SYNDROME] = RDMA_FLUSHED, [CQE_OPCODE] = CQE_ERROR
		};

		stl_be_p(cqe + CQE_QPN, qp->object.id);
		stw_be_p(cqe + CQE_WQE_INDEX, qp->rq.next++);
		cq_complete(d, get24(qp->context + QPC_RECV_CQ), cqe);
	}
}

void qp_fail(struct mlx4 *d, struct qp *qp)
{
	qp->state = QP_ERROR;
	rdma_resume_later(&d->rdma);
}

bool queues_resume(struct mlx4 *d)
{
	g_autoptr(GPtrArray) qps = model_list(&d->model, &qp_kind);
	bool again = false;

	for (unsigned int i = 0; i < qps->len; i++) {
		struct qp *qp = qps->pdata[i];

		if (qp->state == QP_ERROR)
			queues_flush(d, qp);
		else if (qp->state == QP_RTS && qp->progress.waiting)
			send_all(d, qp);
		again |= qp->state == QP_ERROR;
	}
	return again;
}
