// SPDX-License-Identifier: GPL-2.0-only
/* The data path of raw Ethernet QPs: between work queue entries (WQEs) and the wire. */
#include "mlx4.h"
#include "net/net.h"

enum {
	OPCODE_RECEIVE = 0x01,
	OPCODE_SEND = 0x0a,
	OPCODE_LSO = 0x0e
};

#define WQE_IP_CHECKSUM BIT(4)
#define WQE_L4_CHECKSUM BIT(5)
#define SEGMENT_INLINE BIT(31)
#define LKEY_END_OF_LIST 0x100
#define MAX_LSO_SIZE BIT(17)

#define STATUS_IPV4 BIT(6)
#define STATUS_IPV6 BIT(8)
#define STATUS_TCP BIT(10)
#define STATUS_UDP BIT(11)
#define STATUS_IP_OK BIT(12)

#define RSS_KEY (QPC_RSS + 12)
#define FCS_SIZE 4
#define QP_KEEPS_FCS BIT(29)

static bool access_segment(struct mlx4 *d, const struct qp *qp, const uint8_t *segment, void *data,
			   size_t size, bool write)
{
	uint64_t address = ldq_be_p(segment + 8);

	return mr_allows(d, ldl_be_p(segment + 4), get24(qp->context + QPC_PD), write) &&
	       (write ? model_dma_write(&d->model, address, data, size) :
			model_dma_read(&d->model, address, data, size));
}

/* An LSO segment is an inline one that has the MSS in the top half of its size. */
static bool gather(struct mlx4 *d, const struct qp *qp, const uint8_t *wqe, size_t wqe_size,
		   GByteArray *frame)
{
	for (size_t at = MLX_SEGMENT; at < wqe_size;) {
		bool lso = at == MLX_SEGMENT && (wqe[WQE_OPCODE] & 0x1f) == OPCODE_LSO;
		uint32_t word = ldl_be_p(wqe + at),
			 size = lso ? word & 0xffff : word & ~SEGMENT_INLINE;

		if (lso || (word & SEGMENT_INLINE)) {
			if (at + 4 + size > wqe_size)
				return reject(d, false, "inline data runs past its WQE");
			g_byte_array_append(frame, wqe + at + 4, size);
			at += ROUND_UP(4 + size, MLX_SEGMENT);
			continue;
		}
		if (!size || size > MAX_LSO_SIZE)
			return reject(d, false, "a send segment of %u bytes", size);
		g_byte_array_set_size(frame, frame->len + size);
		if (!access_segment(d, qp, wqe + at, frame->data + frame->len - size, size, false))
			return false;
		at += MLX_SEGMENT;
	}
	return true;
}

void ethernet_send(struct mlx4 *d, const struct qp *qp, const uint8_t *wqe, size_t wqe_size)
{
	struct counter *counter = &d->s.counters[qp->context[QPC_COUNTER]];
	g_autoptr(GByteArray) frame = g_byte_array_new();
	uint8_t opcode = wqe[WQE_OPCODE] & 0x1f;
	struct model_offload offload = {
		.ip_checksum = wqe[WQE_FLAGS] & WQE_IP_CHECKSUM,
		.l4_checksum = wqe[WQE_FLAGS] & WQE_L4_CHECKSUM,
		.mss = opcode == OPCODE_LSO ? lduw_be_p(wqe + MLX_SEGMENT) : 0,
	};

	if (opcode != OPCODE_SEND && opcode != OPCODE_LSO) {
		model_reject(&d->model, "send opcode %#x", opcode);
		return;
	}
	if (!gather(d, qp, wqe, wqe_size, frame))
		return;
	if (frame->len > MAX_LSO_SIZE) {
		model_reject(&d->model, "a frame of %u bytes is too long", frame->len);
		return;
	}
	/* It may have waited in the qdisc while the MTU was lowered. */
	if (!offload.mss && frame->len > d->s.mtu)
		return;
	counter->tx_frames++;
	counter->tx_bytes += frame->len;
	/* The wire carries no VLANs. */
	if (d->s.port_open && !d->unplugged && !(wqe[WQE_INSERT_VLAN] & 0xc0))
		model_wire_send(&d->wire, frame->data, frame->len, offload);
}

static struct qp *receiving_qp(struct mlx4 *d, uint32_t qpn)
{
	struct qp *qp = model_find(&d->model, &qp_kind, qpn);

	return qp && (qp->state == QP_RTR || qp->state == QP_RTS) ? qp : NULL;
}

/* Returns the number of bytes written, or 0. */
static size_t scatter(struct mlx4 *d, const struct qp *qp, const struct model_frame *frame)
{
	g_autofree uint8_t *wqe = g_malloc(qp->rq.stride);
	g_autofree uint8_t *data = g_malloc(frame->size + FCS_SIZE);
	size_t total = frame->size, done = 0;

	memcpy(data, frame->data, frame->size);
	if (ldl_be_p(qp->context + QPC_PARAMS3) & QP_KEEPS_FCS) {
		stl_le_p(data + total, ~net_crc32_le(data, total));
		total += FCS_SIZE;
	}
	if (!queue_read(d, qp, &qp->rq, wqe, qp->rq.stride))
		return 0;
	for (size_t at = 0; done < total; at += MLX_SEGMENT) {
		size_t size;

		if (at == qp->rq.stride || ldl_be_p(wqe + at + 4) == LKEY_END_OF_LIST)
			return reject(d, 0, "a receive WQE is smaller than the port's MTU");
		size = MIN((uint32_t)ldl_be_p(wqe + at), total - done);
		if (!access_segment(d, qp, wqe + at, data + done, size, true))
			return 0;
		done += size;
	}
	return total;
}

static uint16_t status_of(const struct model_frame *frame)
{
	return STATUS_IP_OK | (frame->ipv6 ? STATUS_IPV6 : STATUS_IPV4) |
	       (frame->protocol == IPPROTO_TCP ? STATUS_TCP : 0) |
	       (frame->protocol == IPPROTO_UDP ? STATUS_UDP : 0);
}

enum model_rx ethernet_receive(struct model_wire *wire, const struct model_frame *frame)
{
	struct mlx4 *d = container_of(wire, struct mlx4, wire);
	struct qp *qp = receiving_qp(d, steer(d, frame->data));
	uint8_t cqe[ENTRY_SIZE] = { [CQE_OPCODE] = OPCODE_RECEIVE };
	struct counter *counter;
	uint32_t hash = 0;
	size_t size;

	if (qp && qp_is_rss(qp)) {
		hash = model_frame_hash(frame, qp->context + RSS_KEY);
		qp = receiving_qp(d, get24(qp->context + QPC_RSS) +
					     hash % BIT(qp->context[QPC_RSS] & 0xf));
	}
	if (!qp || !qp->rq.entries || !d->s.port_open || frame->size + FCS_SIZE > d->s.mtu)
		return MODEL_RX_DROPPED;
	if (!queue_posted(d, qp))
		return MODEL_RX_WAIT;
	size = scatter(d, qp, frame);
	if (!size)
		return MODEL_RX_DROPPED;

	stl_be_p(cqe + CQE_QPN, qp->object.id);
	stl_be_p(cqe + CQE_VALUE, hash);
	stw_be_p(cqe + CQE_STATUS, status_of(frame));
	stl_be_p(cqe + CQE_LENGTH, size);
	stw_be_p(cqe + CQE_WQE_INDEX, qp->rq.next++);
	stw_be_p(cqe + CQE_CHECKSUM, 0xffff);
	cq_complete(d, get24(qp->context + QPC_RECV_CQ), cqe);
	counter = &d->s.counters[qp->context[QPC_COUNTER]];
	counter->rx_frames++;
	counter->rx_bytes += frame->size;
	return MODEL_RX_DONE;
}
