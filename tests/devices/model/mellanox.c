// SPDX-License-Identifier: GPL-2.0-only
#include "mellanox.h"

#define SEGMENT_INLINE (1U << 31)
#define KEY_END_OF_LIST 0x100
#define SRQ_LINK 2

static const struct {
	bool known;
	int opcode;
	bool immediate, invalidate;
} opcodes[] = {
	[0x01] = { true, RDMA_SEND, .invalidate = true },
	[0x08] = { true, RDMA_WRITE },
	[0x09] = { true, RDMA_WRITE, .immediate = true },
	[0x0a] = { true, RDMA_SEND },
	[0x0b] = { true, RDMA_SEND, .immediate = true },
	[0x10] = { true, RDMA_READ },
	[0x11] = { true, RDMA_COMPARE_SWAP },
	[0x12] = { true, RDMA_FETCH_ADD },
};

static struct rdma_segment pointer_at(const uint8_t *segment)
{
	return (struct rdma_segment){ NULL, ldq_be_p(segment + 8), ldl_be_p(segment + 4),
				      ldl_be_p(segment) & ~SEGMENT_INLINE };
}

static bool gather_list(const uint8_t *at, const uint8_t *end, struct rdma_list *list)
{
	for (list->count = 0; at < end && list->count < ARRAY_SIZE(list->at); list->count++) {
		size_t size = ldl_be_p(at) & ~SEGMENT_INLINE;

		if (!(ldl_be_p(at) & SEGMENT_INLINE)) {
			list->at[list->count] = pointer_at(at);
			at += MLX_SEGMENT;
		} else if (4 + size <= (size_t)(end - at)) {
			list->at[list->count] = (struct rdma_segment){ at + 4, .size = size };
			at += ROUND_UP(4 + size, MLX_SEGMENT);
		} else {
			return false;
		}
	}
	return at == end;
}

bool mlx_decode(const struct mlx_wqe *wqe, struct rdma_request *request)
{
	const uint8_t *at = wqe->data;

	if (wqe->opcode >= ARRAY_SIZE(opcodes) || !opcodes[wqe->opcode].known)
		return false;
	request->opcode = opcodes[wqe->opcode].opcode;
	request->immediate = opcodes[wqe->opcode].immediate;
	request->invalidate = opcodes[wqe->opcode].invalidate;
	request->value = wqe->value;
	if (request->opcode != RDMA_SEND) {
		request->address = ldq_be_p(at);
		request->key = ldl_be_p(at + 8);
		at += MLX_SEGMENT;
	}
	if (request->opcode > RDMA_READ) {
		request->operand = ldq_be_p(at);
		request->compare = ldq_be_p(at + 8);
		at += MLX_SEGMENT;
	}
	return gather_list(at, wqe->data + wqe->size, &request->list);
}

void mlx_scatter_list(const uint8_t *segments, size_t size, struct rdma_list *list)
{
	list->count = 0;
	for (const uint8_t *at = segments; at < segments + size; at += MLX_SEGMENT) {
		if (ldl_be_p(at + 4) == KEY_END_OF_LIST || list->count == ARRAY_SIZE(list->at))
			return;
		list->at[list->count++] = pointer_at(at);
	}
}

uint16_t mlx_srq_posted(struct model *m, const struct mlx_srq *srq)
{
	uint8_t record[4];

	if (!model_dma_read(m, srq->record, record, sizeof(record)))
		return 0;
	return ldl_be_p(record) - srq->consumed;
}

bool mlx_srq_peek(struct model *m, const struct mlx_srq *srq, struct rdma_list *list)
{
	g_autofree uint8_t *wqe = g_malloc(srq->stride);

	if (!mlx_srq_posted(m, srq) ||
	    !model_pages_read(m, &srq->pages, (uint64_t)srq->head * srq->stride, wqe, srq->stride))
		return false;
	mlx_scatter_list(wqe + MLX_SEGMENT, srq->stride - MLX_SEGMENT, list);
	return true;
}

uint16_t mlx_srq_take(struct model *m, struct mlx_srq *srq)
{
	uint16_t taken = srq->head;
	uint8_t link[2];

	model_pages_read(m, &srq->pages, (uint64_t)taken * srq->stride + SRQ_LINK, link, 2);
	srq->head = lduw_be_p(link) % srq->entries;
	srq->consumed++;
	return taken;
}
