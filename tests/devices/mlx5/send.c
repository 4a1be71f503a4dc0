// SPDX-License-Identifier: GPL-2.0-only
/* Work requests on send queues: Ethernet frames, UMR, and what goes to the RDMA transport. */
#include "hca.h"

enum {
	OPCODE_NOP = 0x00,
	OPCODE_SEND = 0x0a,
	OPCODE_LSO = 0x0e,
	OPCODE_UMR = 0x25,
	OPCODE_MULTI_PACKET = 0x29,
	OPCODE_SET_METER = 0x2d,

	SEGMENT = 16,
	BLOCK = 64,
	MAX_WQE = 1024,
	MAX_MESSAGE = 16 << 20,
	WANTS_COMPLETION = 2 << 2,
};

#define DATA_INLINE (1U << 31)

struct wqe {
	u8 data[MAX_WQE];
	size_t size;
	u8 opcode;
};

/* Appends the data segment at @offset to @message, and moves past it. */
static bool gather(struct hca *hca, uint32_t pd, const struct wqe *wqe, size_t *offset,
		   GByteArray *message)
{
	const u8 *segment = wqe->data + *offset;
	uint32_t count = ldl_be_p(segment), size = count & ~DATA_INLINE;
	size_t start = message->len;

	*offset += count & DATA_INLINE ? ROUND_UP(4 + (size_t)size, SEGMENT) : SEGMENT;
	/* A count of 0 stands for 2 GiB. */
	if (!count || *offset > wqe->size || start + size > MAX_MESSAGE) {
		model_reject(&hca->model, "a data segment has the byte count 0x%x", count);
		return false;
	}
	g_byte_array_set_size(message, start + size);
	if (!(count & DATA_INLINE))
		return mkey_access(hca, pd, ldl_be_p(segment + 4), ldq_be_p(segment + 8),
				   message->data + start, size, RDMA_LOCAL_READ);
	memcpy(message->data + start, segment + 4, size);
	return true;
}

static bool transmit(struct hca *hca, GByteArray *frame, struct model_offload offload)
{
	if (frame->len < ETHERNET_HEADER) {
		model_reject(&hca->model, "a frame of %u bytes", frame->len);
		return false;
	}
	hca->port.sent.packets++;
	hca->port.sent.bytes += frame->len;
	/* What was queued before the MTU went down is too long through no fault of the driver. */
	if (!hca->port.link_down && (offload.mss || frame->len + FCS <= hca->port.mtu))
		model_wire_send(&hca->wire, frame->data, frame->len, offload);
	g_byte_array_set_size(frame, 0);
	return true;
}

static bool send_frames(struct hca *hca, const struct sq *sq, const struct wqe *wqe)
{
	const u8 *ethernet = wqe->data + SEGMENT;
	struct model_offload offload = { .ip_checksum = ethernet[4] & 1 << 6,
					 .l4_checksum = ethernet[4] & 1 << 7 };
	bool several = wqe->opcode == OPCODE_MULTI_PACKET;
	size_t header = several ? 0 : lduw_be_p(ethernet + 12);
	size_t offset = ROUND_UP(SEGMENT + 14 + header, SEGMENT);
	g_autoptr(GByteArray) frame = g_byte_array_new();

	/* A ConnectX-4 wants the Ethernet header inline, with its VLAN tag if it has one. */
	if (offset > wqe->size ||
	    (hca->chip < 5 && header < ETHERNET_HEADER + 4 &&
	     (header < ETHERNET_HEADER || lduw_be_p(ethernet + 14 + 12) == 0x8100))) {
		model_reject(&hca->model, "an inline header of %zu bytes", header);
		return false;
	}
	if (wqe->opcode == OPCODE_LSO)
		offload.mss = lduw_be_p(ethernet + 6);
	g_byte_array_append(frame, ethernet + 14, header);
	while (offset < wqe->size)
		if (!gather(hca, sq->queue.pd, wqe, &offset, frame) ||
		    (several && !transmit(hca, frame, offload)))
			return false;
	return several || transmit(hca, frame, offload);
}

static enum rdma_status run_umr(struct hca *hca, uint32_t pd, const struct wqe *wqe)
{
	return mkey_update(hca, pd, ldl_be_p(wqe->data + 12), wqe->data + SEGMENT,
			   wqe->size - SEGMENT) ?
		       RDMA_OK :
		       RDMA_LOCAL_OPERATION;
}

static enum rdma_status refuse(struct hca *hca, const struct work_queue *queue,
			       const struct wqe *wqe)
{
	model_reject(&hca->model, "queue %u does not take the opcode 0x%x", queue->number,
		     wqe->opcode);
	return RDMA_LOCAL_OPERATION;
}

static enum rdma_status run_on_sq(struct hca *hca, const struct sq *sq, const struct wqe *wqe)
{
	switch (wqe->opcode) {
	case OPCODE_NOP:
		return RDMA_OK;
	case OPCODE_UMR:
		if (!sq->may_umr)
			break;
		return run_umr(hca, sq->queue.pd, wqe);
	case OPCODE_SET_METER:
		if (!model_find(&hca->model, &meter_kind, (uint32_t)ldl_be_p(wqe->data + 12)))
			break;
		return RDMA_OK;
	case OPCODE_SEND:
	case OPCODE_LSO:
	case OPCODE_MULTI_PACKET:
		if (!sq->may_send)
			break;
		/* Nothing is cabled to an InfiniBand port. */
		return hca->ib || send_frames(hca, sq, wqe) ? RDMA_OK : RDMA_LOCAL_PROTECTION;
	}
	return refuse(hca, &sq->queue, wqe);
}

static enum rdma_status run_on_qp(struct hca *hca, struct qp *qp, const struct wqe *wqe)
{
	if (wqe->opcode == OPCODE_NOP)
		return RDMA_OK;
	if (wqe->opcode == OPCODE_UMR)
		return run_umr(hca, qp->send.pd, wqe);
	return rdma_send(hca, qp, wqe->data, wqe->size);
}

/* Returns false when the queue is empty. */
static bool fetch(struct hca *hca, const struct work_queue *queue, struct wqe *wqe)
{
	const struct ring *ring = &queue->ring;
	struct model *m = &hca->model;
	uint16_t posted;
	u8 record[4];

	if (!model_dma_read(m, ring->record, record, sizeof(record)))
		return false;
	posted = ldl_be_p(record) - queue->consumed;
	if (!posted || !model_pages_read(m, &ring->pages, ring_offset(ring, queue->consumed),
					 wqe->data, BLOCK))
		return false;
	wqe->opcode = wqe->data[3];
	wqe->size = (wqe->data[7] & 0x3f) * SEGMENT;
	if (!wqe->size || DIV_ROUND_UP(wqe->size, BLOCK) > posted || posted > 1 << ring->log_size ||
	    lduw_be_p(wqe->data + 1) != queue->consumed ||
	    (uint32_t)ldl_be_p(wqe->data + 4) >> 8 != queue->number) {
		model_reject(m, "request %u of queue %u has a wrong size, index or queue number",
			     queue->consumed, queue->number);
		return false;
	}
	for (size_t done = BLOCK; done < wqe->size; done += BLOCK)
		model_pages_read(m, &ring->pages, ring_offset(ring, queue->consumed + done / BLOCK),
				 wqe->data + done, BLOCK);
	return true;
}

static void complete(struct hca *hca, struct work_queue *queue, const struct wqe *wqe,
		     enum rdma_status syndrome, uint32_t bytes)
{
	if (syndrome || wqe->data[11] & WANTS_COMPLETION)
		cq_post(hca, queue->cqn,
			&(struct completion){ .opcode = syndrome ? CQE_SEND_ERROR : CQE_SENT,
					      .syndrome = syndrome,
					      .queue = queue->number,
					      .user_index = queue->user_index,
					      .bytes = bytes,
					      .counter = queue->consumed,
					      .wqe_opcode = wqe->opcode });
	queue->consumed += DIV_ROUND_UP(wqe->size, BLOCK);
}

void send_run_qp(struct hca *hca, struct qp *qp)
{
	struct wqe wqe;

	while (fetch(hca, &qp->send, &wqe)) {
		bool failed = GET(qpc, qp->context, state) == MLX5_QPC_STATE_ERR;
		enum rdma_status syndrome = failed ? RDMA_FLUSHED : run_on_qp(hca, qp, &wqe);

		if (syndrome == RDMA_WAIT)
			return;
		complete(hca, &qp->send, &wqe, syndrome, qp->progress.bytes);
		if (syndrome)
			qp_fail(hca, qp);
	}
}

static void run_sq(struct hca *hca, struct sq *sq)
{
	struct wqe wqe;

	while (fetch(hca, &sq->queue, &wqe)) {
		bool failed = sq->state == MLX5_SQC_STATE_ERR;
		enum rdma_status syndrome = failed ? RDMA_FLUSHED : run_on_sq(hca, sq, &wqe);

		complete(hca, &sq->queue, &wqe, syndrome, 0);
		if (syndrome)
			sq->state = MLX5_SQC_STATE_ERR;
	}
}

void send_doorbell(struct hca *hca, uint32_t uar, uint32_t number)
{
	struct sq *sq = model_find(&hca->model, &sq_kind, number);
	struct qp *qp = model_find(&hca->model, &qp_kind, number);

	if (sq && sq->uar == uar && sq->state != MLX5_SQC_STATE_RST)
		run_sq(hca, sq);
	else if (qp && GET(qpc, qp->context, uar_page) == uar &&
		 GET(qpc, qp->context, state) >= MLX5_QPC_STATE_RTS)
		send_run_qp(hca, qp);
	else
		model_reject(&hca->model, "UAR %u has no send queue %u that is ready", uar, number);
}
