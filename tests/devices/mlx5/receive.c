// SPDX-License-Identifier: GPL-2.0-only
/* A frame's way from the wire into a cyclic, a linked or a striding receive queue. */
#include "hca.h"

enum {
	SEGMENT = 16,
};

/* The other bit of a byte count lets the device pad. */
#define BYTE_COUNT_MASK 0x7fffffff
#define FILLER (1U << 31)

static uint16_t posted(struct hca *hca, const struct work_queue *queue)
{
	u8 record[4];

	if (!model_dma_read(&hca->model, queue->ring.record, record, sizeof(record)))
		return 0;
	/* Read the requests only after the counter. */
	smp_rmb();
	return ldl_be_p(record) - queue->consumed;
}

bool receive_peek(struct hca *hca, const struct work_queue *queue, struct rdma_list *list)
{
	const struct ring *ring = &queue->ring;
	size_t size = 1 << ring->log_stride;
	g_autofree u8 *wqe = g_malloc(size);

	if (!ring->pages.count || !posted(hca, queue) ||
	    !model_pages_read(&hca->model, &ring->pages, ring_offset(ring, queue->consumed), wqe,
			      size))
		return false;
	mlx_scatter_list(wqe, size, list);
	return true;
}

void receive_flush(struct hca *hca, struct work_queue *queue)
{
	for (uint16_t left = posted(hca, queue); left; left--)
		cq_post(hca, queue->cqn,
			&(struct completion){ .opcode = CQE_RECEIVE_ERROR,
					      .syndrome = RDMA_FLUSHED,
					      .queue = queue->number,
					      .user_index = queue->user_index,
					      .counter = queue->consumed++ });
}

void receive_flush_linked(struct hca *hca, struct rq *rq)
{
	const struct ring *ring = &rq->queue.ring;
	u8 link[SEGMENT];

	for (; posted(hca, &rq->queue); rq->queue.consumed++, rq->head = lduw_be_p(link + 2)) {
		model_pages_read(&hca->model, &ring->pages, ring_offset(ring, rq->head), link,
				 sizeof(link));
		cq_post(hca, rq->queue.cqn,
			&(struct completion){ .opcode = CQE_RECEIVE_ERROR,
					      .syndrome = RDMA_FLUSHED,
					      .counter = rq->head });
	}
}

static bool write_segment(struct hca *hca, const struct rq *rq, const u8 *segment, size_t offset,
			  const u8 *data, size_t size)
{
	return mkey_access(hca, rq->queue.pd, ldl_be_p(segment + 4), ldq_be_p(segment + 8) + offset,
			   (void *)data, size, RDMA_LOCAL_WRITE);
}

/* A request of a linked queue starts with the number of the next. */
static enum model_rx receive_whole(struct hca *hca, struct rq *rq, const struct model_frame *frame,
				   struct completion *completion)
{
	const struct ring *ring = &rq->queue.ring;
	size_t wqe_size = 1 << ring->log_stride, done = 0;
	u8 wqe[1 << LOG_MAX_RECEIVE_WQE];

	if (!posted(hca, &rq->queue))
		return MODEL_RX_WAIT;
	completion->counter = rq->linked ? rq->head : rq->queue.consumed;
	model_pages_read(&hca->model, &ring->pages, ring_offset(ring, completion->counter), wqe,
			 wqe_size);
	for (const u8 *segment = wqe + (rq->linked ? SEGMENT : 0);
	     segment < wqe + wqe_size && done < frame->size; segment += SEGMENT) {
		size_t part = MIN(ldl_be_p(segment) & BYTE_COUNT_MASK, frame->size - done);

		if (!part || !write_segment(hca, rq, segment, 0, frame->data + done, part))
			break;
		done += part;
	}
	/* The port's MTU changes before the queues do. */
	if (done < frame->size)
		return MODEL_RX_DROPPED;
	rq->queue.consumed++;
	rq->head = lduw_be_p(wqe + 2);
	cq_post(hca, rq->queue.cqn, completion);
	return MODEL_RX_DONE;
}

static void use_strides(struct hca *hca, struct rq *rq, const u8 *wqe, uint32_t strides,
			struct completion completion)
{
	completion.wqe_id = rq->head;
	completion.counter = rq->stride;
	completion.bytes |= strides << 16;
	cq_post(hca, rq->queue.cqn, &completion);
	rq->stride += strides;
	if (rq->stride >> rq->log_strides) {
		rq->stride = 0;
		rq->head = lduw_be_p(wqe + 2);
		rq->queue.consumed++;
	}
}

static enum model_rx receive_striding(struct hca *hca, struct rq *rq,
				      const struct model_frame *frame,
				      const struct completion *completion)
{
	uint32_t needed = DIV_ROUND_UP(frame->size, 1 << rq->log_stride_size);
	const struct ring *ring = &rq->queue.ring;
	u8 wqe[2 * SEGMENT];

	if (needed > 1U << rq->log_strides)
		return MODEL_RX_DROPPED;
	while (posted(hca, &rq->queue)) {
		uint32_t left = (1 << rq->log_strides) - rq->stride;

		model_pages_read(&hca->model, &ring->pages, ring_offset(ring, rq->head), wqe,
				 sizeof(wqe));
		if (needed > left) {
			use_strides(hca, rq, wqe, left,
				    (struct completion){ .opcode = CQE_RECEIVED, .bytes = FILLER });
			continue;
		}
		if (!write_segment(hca, rq, wqe + SEGMENT, rq->stride << rq->log_stride_size,
				   frame->data, frame->size))
			return MODEL_RX_DROPPED;
		use_strides(hca, rq, wqe, needed, *completion);
		return MODEL_RX_DONE;
	}
	return MODEL_RX_WAIT;
}

static struct completion describe(const struct model_frame *frame, const struct tir *tir)
{
	enum {
		L2_OK = 1,
		L3_OK = 2,
		L4_OK = 4
	};
	struct completion completion = {
		.opcode = CQE_RECEIVED,
		.bytes = frame->size,
		.checksum = model_checksum(frame->data + ETHERNET_HEADER,
					   frame->size - ETHERNET_HEADER),
		.checks = L2_OK | L3_OK,
		.headers = (frame->ipv6 ? 1 : 2) << 2,
	};
	/* Both the header type and the hash type number them so. */
	unsigned int l4 = frame->protocol == IPPROTO_TCP ? 1 :
			  frame->protocol == IPPROTO_UDP ? 2 :
							   0;

	completion.checks |= l4 ? L4_OK : 0;
	completion.headers |= l4 << 4;
	if (GET(tirc, tir->context, rx_hash_fn) == MLX5_RX_HASH_FN_TOEPLITZ) {
		completion.hash =
			model_frame_hash(frame, AT(tirc, tir->context, rx_hash_toeplitz_key));
		completion.hash_type = l4 << 6 | (frame->ipv6 ? 2 : 1) << 2;
	}
	return completion;
}

static struct rq *choose_queue(struct hca *hca, const struct tir *tir, uint32_t hash)
{
	const struct rqt *rqt;

	if (GET(tirc, tir->context, disp_type) == MLX5_TIRC_DISP_TYPE_DIRECT)
		return model_find(&hca->model, &rq_kind, GET(tirc, tir->context, inline_rqn));
	rqt = model_find(&hca->model, &rqt_kind, GET(tirc, tir->context, indirect_table));
	return rqt ? model_find(&hca->model, &rq_kind, rqt->rqn[hash % rqt->size]) : NULL;
}

enum model_rx receive_frame(struct model_wire *wire, const struct model_frame *frame)
{
	struct hca *hca = container_of(wire, struct hca, wire);
	uint32_t tag = 0;
	const struct tir *tir = steering_lookup(hca, frame, &tag);
	struct completion completion;
	enum model_rx result;
	struct rq *rq;

	if (!tir || frame->size + FCS > hca->port.mtu)
		return MODEL_RX_DROPPED;
	completion = describe(frame, tir);
	rq = choose_queue(hca, tir, completion.hash);
	/* The driver's queue for dropping has no PD, and never gets a buffer. */
	if (!rq || rq->state != MLX5_RQC_STATE_RDY || !rq->queue.pd)
		return MODEL_RX_DROPPED;
	completion.user_index = rq->queue.user_index;
	/* The driver reads the tag only of a frame that has missed in the switch. */
	completion.queue = hca->tracking ? tag : 0;

	result = rq->striding ? receive_striding(hca, rq, frame, &completion) :
				receive_whole(hca, rq, frame, &completion);
	if (result == MODEL_RX_WAIT)
		hca_poll_later(hca);
	if (result == MODEL_RX_DONE) {
		hca->port.received.packets++;
		hca->port.received.bytes += frame->size;
	}
	return result;
}
