/* SPDX-License-Identifier: GPL-2.0-only */
/* What the work requests of mlx4 and mlx5 have in common: opcodes, segments and SRQs. */
#ifndef MODEL_MELLANOX_H
#define MODEL_MELLANOX_H

#include "dma.h"
#include "transport.h"

#define MLX_SEGMENT 16

/* What follows the control segment, and the addressing that the QP's type asks for. */
struct mlx_wqe {
	const uint8_t *data;
	size_t size;
	uint8_t opcode;
	/* The control segment's last word. */
	uint32_t value;
};

/* Fills in all of @request but where it goes. False for another opcode, or bad segments. */
bool mlx_decode(const struct mlx_wqe *wqe, struct rdma_request *request);
/* A receive request's segments. */
void mlx_scatter_list(const uint8_t *segments, size_t size, struct rdma_list *list);

/* Its requests form a list, in whose links the driver puts those that it gets back. */
struct mlx_srq {
	struct model_pages pages;
	unsigned int entries, stride;
	uint64_t record;
	uint32_t pd;
	uint16_t head, consumed;
};

bool mlx_srq_peek(struct model *m, const struct mlx_srq *srq, struct rdma_list *list);
/* Returns the index of the request that it has used up. */
uint16_t mlx_srq_take(struct model *m, struct mlx_srq *srq);
uint16_t mlx_srq_posted(struct model *m, const struct mlx_srq *srq);

#endif
