/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The RDMA transport, between the QPs of one function. A provider decodes a work request, and
 * rdma_run() does both ends of it at once: it checks keys, rights and bounds, moves the data, and
 * decides what each end is told. There are no packets, so nothing is lost or reordered.
 */
#ifndef MODEL_TRANSPORT_H
#define MODEL_TRANSPORT_H

#include "model.h"

/* The errors have the numbers that mlx4 and mlx5 both give them. */
enum rdma_status {
	RDMA_OK = 0x00,
	RDMA_LOCAL_LENGTH = 0x01,
	RDMA_LOCAL_OPERATION = 0x02,
	RDMA_LOCAL_PROTECTION = 0x04,
	RDMA_FLUSHED = 0x05,
	RDMA_BIND = 0x06,
	RDMA_REMOTE_INVALID = 0x12,
	RDMA_REMOTE_ACCESS = 0x13,
	RDMA_REMOTE_OPERATION = 0x14,
	RDMA_NO_ANSWER = 0x15,
	RDMA_NOT_READY = 0x16,
	/* Nothing has happened yet. The request stays first in its queue, until resume(). */
	RDMA_WAIT = 0x100,
};

enum rdma_right {
	RDMA_LOCAL_READ = 1 << 0,
	RDMA_LOCAL_WRITE = 1 << 1,
	RDMA_REMOTE_READ = 1 << 2,
	RDMA_REMOTE_WRITE = 1 << 3,
	RDMA_ATOMIC = 1 << 4,
};

enum rdma_service {
	RDMA_RC,
	RDMA_UC,
	RDMA_UD,
};

struct rdma_qp {
	/* The provider's object. */
	void *owner;
	enum rdma_service service;
	uint32_t number, pd, qkey;
	/* The remote rights that it grants. */
	unsigned int rights;
	/* How often it asks again for a receive request; 7 is for ever. */
	unsigned int rnr_retries;
};

struct rdma_segment {
	/* Inline data, or else NULL. */
	const uint8_t *data;
	uint64_t address;
	uint32_t key, size;
};

struct rdma_list {
	unsigned int count;
	struct rdma_segment at[64];
};

struct rdma_route {
	/* It leads back to this port. Nobody is anywhere else. */
	bool local;
	/* It has a GRH; with @udp, that is RoCE v2's IP header. */
	bool global, udp;
	uint8_t source[16], destination[16], hops, traffic_class, level;
	uint32_t flow_label;
};

struct rdma_request {
	enum {
		RDMA_SEND,
		RDMA_WRITE,
		RDMA_READ,
		RDMA_COMPARE_SWAP,
		RDMA_FETCH_ADD,
	} opcode;
	/* @value is an immediate, or a key to invalidate at the other end. */
	bool immediate, invalidate;
	uint32_t value;
	struct rdma_list list;
	uint64_t address, operand, compare;
	uint32_t key;

	struct rdma_route route;
	/* @srq is for XRC. */
	uint32_t peer, srq, qkey;
};

struct rdma_region {
	bool valid, unbounded;
	uint32_t pd;
	unsigned int rights;
	uint64_t start, length;
};

struct rdma_access {
	/* The QP whose request this is, and the one that makes the access. */
	const struct rdma_qp *requester, *qp;
	enum rdma_right right;
	uint32_t key;
	uint64_t address;
	/* With NULL, nothing is moved. */
	void *data;
	size_t size;
};

struct rdma_arrival {
	const struct rdma_request *request;
	enum rdma_status status;
	uint32_t source, bytes;
};

struct rdma_ops {
	/* Describes the QP that the request is for. False if there is none that can receive. */
	bool (*find)(struct model *m, const struct rdma_request *request, struct rdma_qp *qp);
	/* False if there is no such key. */
	bool (*region)(struct model *m, const struct rdma_qp *qp, uint32_t key,
		       struct rdma_region *region);
	/* The access has been checked. RDMA_WAIT if the driver has been asked for a page. */
	enum rdma_status (*move)(struct model *m, const struct rdma_access *access);
	/* Optional. False if the key cannot be invalidated. */
	bool (*invalidate)(struct model *m, const struct rdma_qp *qp, uint32_t key);
	/* Reads the next receive request, and leaves it there. An SRQ may change qp->pd. */
	bool (*peek)(struct model *m, struct rdma_qp *qp, const struct rdma_request *request,
		     struct rdma_list *list);
	/* Uses that request up, and completes it. */
	void (*deliver)(struct model *m, const struct rdma_qp *qp,
			const struct rdma_arrival *arrival);
	/* Moves the responder to the error state. The requester is left to rdma_run()'s caller. */
	void (*fail)(struct model *m, const struct rdma_qp *qp);
	/* Runs the queues that wait or have to be flushed. Returns true to be called again. */
	bool (*resume)(struct model *m);
};

/* Embedded in the provider's state. */
struct rdma_engine {
	struct model *model;
	const struct rdma_ops *ops;
	QEMUTimer *timer;
};

/* One for each send queue, zeroed. */
struct rdma_progress {
	bool waiting;
	int64_t since;
	/* Of the request that has just succeeded. */
	uint32_t bytes;
};

void rdma_init(struct rdma_engine *engine, struct model *m, const struct rdma_ops *ops);
enum rdma_status rdma_run(struct rdma_engine *engine, const struct rdma_qp *qp,
			  const struct rdma_request *request, struct rdma_progress *progress);
/* Has resume() called soon. Posting a receive request rings no doorbell on most devices. */
void rdma_resume_later(struct rdma_engine *engine);

/* Returns why the region does not allow the access, or NULL. */
const char *rdma_region_check(const struct rdma_region *region, uint32_t pd, uint64_t address,
			      size_t size, enum rdma_right right);

static inline bool rdma_writes(enum rdma_right right)
{
	return right != RDMA_LOCAL_READ && right != RDMA_REMOTE_READ;
}

static inline bool rdma_is_ipv4(const uint8_t gid[16])
{
	return !ldq_be_p(gid) && ldl_be_p(gid + 8) == 0xffff;
}

#endif
