/* SPDX-License-Identifier: GPL-2.0-only */
/* A ConnectX-4 or ConnectX-5 PCI function with one port: its state, and what its parts share. */
#ifndef MLX5_MODEL_HCA_H
#define MLX5_MODEL_HCA_H

#include "command.h"
#include "mellanox.h"
#include "wire.h"

enum {
	VECTORS = 8,
	/* The initialization segment takes the first pages of the BAR. */
	FIRST_UAR = 4,
	LOG_UARS = 8,
	LOG_OBJECTS = 10,
	LOG_EQS = 4,
	LOG_QPS = 12,
	LOG_COUNTERS = 7,
	LOG_MKEYS = 16,
	MAX_INDIRECTION = 4,
	LOG_CQ_SIZE = 22,
	LOG_QUEUE_SIZE = 15,
	LOG_MAX_RECEIVE_WQE = 9,
	LOG_RQT_SIZE = 8,
	LOG_FLOW_TABLE_SIZE = 16,
	MAX_REWRITES = 16,
	ROCE_ADDRESSES = 16,
	MAX_MTU = 10000,
	ETHERNET_HEADER = 14,
	FCS = 4,
	CLOCK_KHZ = 1000000,
	PORT_LID = 5,
	/* Device memory lies in the BAR, after the UARs. */
	MEMIC_START = 0x180000,
	MEMIC_SIZE = 0x4000,
	SUBFUNCTION_ID = 0x8000,
	/* In a list of keys, it stands for pages that are not there. */
	NULL_KEY = 0x200,
};

/* A doorbell names a QP or an SQ by number alone, and the driver has one table for all SRQs. */
enum {
	FIRST_QP = 0x100,
	FIRST_SQ = 0x2000,
	FIRST_RQ = 0x3000,
	FIRST_DCT = 0x4000,
	FIRST_RMP = 0x5000,
	FIRST_XRC_SRQ = 0x6000,
};

enum hca_state {
	HCA_DISABLED,
	HCA_ENABLED,
	HCA_RUNNING,
};

enum {
	CAP_TYPES = 0x40,
	CAP_SIZE = sizeof(union mlx5_ifc_hca_cap_union_bits) / 8,
};

struct traffic {
	uint64_t packets, bytes;
};

struct port {
	bool link_down;
	u8 admin_status;
	uint16_t mtu;
	uint32_t ib_capabilities;
	u8 vport[SIZE(nic_vport_context)];
	u8 pause[SIZE(pfcc_reg)];
	u8 description[64];
	struct traffic sent, received;
};

/* As its parent knows it. */
struct subfunction {
	unsigned int state;
	uint32_t number;
	bool armed, changed;
};

struct hca {
	struct model model;
	MemoryRegion bar;
	struct model_wire wire;
	struct rdma_engine rdma;
	/* Receive queues have no doorbell, so the device has to look again. */
	QEMUTimer *poll;

	/* Properties. */
	char *link;
	bool ib, vf, vxlan, dual, meters, memic, embedded, implicit, tracking, subfunctions, hidden;
	uint8_t chip;

	uint64_t command_queue;
	uint32_t heartbeat;
	bool crashed;
	enum hca_state state;
	u8 caps[CAP_TYPES][CAP_SIZE];
	struct port port;
	struct subfunction subfunction;
	/* Where a frame from the wire starts in the switch, and in the function. */
	uint32_t switch_table, root_table;
	/* Unless 0, the static rate that each QP shows. */
	guint64 reported_rate;
};

extern const struct model_kind pd_kind, uar_kind, xrcd_kind, domain_kind, counter_kind, uctx_kind,
	mkey_kind, cq_kind, qp_kind, dct_kind, rmp_kind, xrc_srq_kind, sq_kind, rq_kind, rqt_kind,
	tir_kind, table_kind, flow_counter_kind, rewrite_kind, meter_kind;

/* pci.c */
void hca_poll_later(struct hca *hca);

/* command.c */
void command_doorbell(struct hca *hca, uint32_t slots);

/* caps.c */
void caps_fill(const struct hca *hca, unsigned int type, u8 *caps);

/* port.c */
void port_reset(struct hca *hca);
void port_set_link(struct hca *hca, bool up);
/* Completes a route that has its destination, with the source address of that index. */
void port_route(struct hca *hca, uint16_t lid, unsigned int index, struct rdma_route *route);

/* bond.c */
/* False if the function's bond sends on a port that has no link. */
bool bond_has_link(struct hca *hca);

/* subfunction.c */
bool subfunction_attach(struct hca *parent, Error **errp);
/* For the subfunction itself, when its driver comes and goes. */
void subfunction_set_used(struct hca *hca, bool used);

/* events.c */
enum event {
	EVENT_COMPLETION = 0x00,
	EVENT_PORT_CHANGE = 0x09,
	EVENT_COMMAND = 0x0a,
	EVENT_PAGE_FAULT = 0x0c,
	EVENT_VHCA_STATE = 0x0f,
	EVENT_SRQ_LIMIT = 0x14,
	EVENT_DCT_DRAINED = 0x1c,
};

enum {
	EVENT_WORDS = 7,
};

enum cqe_opcode {
	CQE_SENT = 0x0,
	CQE_WRITTEN_IMMEDIATE = 0x1,
	CQE_RECEIVED = 0x2,
	CQE_RECEIVED_IMMEDIATE = 0x3,
	CQE_RECEIVED_INVALIDATE = 0x4,
	CQE_RESIZED = 0x5,
	CQE_SEND_ERROR = 0xd,
	CQE_RECEIVE_ERROR = 0xe,
};

struct completion {
	enum cqe_opcode opcode;
	enum rdma_status syndrome;
	uint32_t queue, user_index, bytes, hash, source, value;
	uint16_t counter, wqe_id, checksum, lid;
	u8 wqe_opcode, hash_type, checks, headers;
};

bool event_wanted(struct hca *hca, enum event type);
void event_post(struct hca *hca, enum event type, u8 subtype, const uint32_t data[EVENT_WORDS]);
void eq_doorbell(struct hca *hca, uint32_t value, bool arm);
void cq_doorbell(struct hca *hca, uint32_t cqn, uint32_t consumed);
void cq_post(struct hca *hca, uint32_t cqn, const struct completion *completion);

/* memory.c */
/* For the QP that runs UMRs: older drivers give it one PD, and its lists a key of another. */
#define ANY_PD UINT32_MAX

/* For the driver's own queues, whose bad access is rejected. */
bool mkey_access(struct hca *hca, uint32_t pd, uint32_t key, uint64_t address, void *data,
		 size_t size, enum rdma_right right);
/* For the transport. mkey_move() checks nothing but the pages, and returns why it failed. */
bool mkey_describe(struct hca *hca, uint32_t key, struct rdma_region *region);
const char *mkey_move(struct hca *hca, uint32_t key, uint64_t address, u8 *data, size_t size,
		      bool write);
extern const char mkey_page_absent[];
bool mkey_invalidate(struct hca *hca, uint32_t pd, uint32_t key);
/* Runs a UMR work request, given from its second segment on. */
bool mkey_update(struct hca *hca, uint32_t pd, uint32_t key, const u8 *wqe, size_t size);

/* A send or receive queue, on its own or as half of a QP. */
struct work_queue {
	struct ring ring;
	uint32_t number, pd, cqn, user_index;
	uint16_t consumed;
};

/* qp.c */
struct qp {
	struct model_object object;
	u8 context[SIZE(qpc)], initial[SIZE(qpc)];
	/* Both lie in the receive queue's pages. */
	struct work_queue send, receive;
	struct rdma_progress progress;
	/* It waits for the driver to bring pages, and has done so that often for this request. */
	bool faulted;
	unsigned int faults;
};

struct dct {
	struct model_object object;
	u8 context[SIZE(dctc)];
};

/* An RMP, or an XRC SRQ. */
struct srq {
	struct model_object object;
	u8 context[SIZE(rmpc)];
	struct mlx_srq queue;
};

enum {
	RQ_OWN = 0,
	RQ_SHARED = 1,
};

static inline bool qp_has_own_rq(const u8 *context)
{
	return GET(qpc, context, rq_type) == RQ_OWN;
}

/* Takes over the ring's pages. */
void srq_create(struct call *call, const u8 *context, size_t size, struct ring ring, uint32_t pd);
void srq_release(struct model *m, void *srq);

void qp_fail(struct hca *hca, struct qp *qp);
/* Returns true if some QP still waits, or is in the error state and so may get more to flush. */
bool qp_resume_all(struct hca *hca);

/* rdma.c */
extern const struct rdma_ops hca_rdma_ops;
enum rdma_status rdma_send(struct hca *hca, struct qp *qp, const u8 *wqe, size_t size);

/* queues.c */
struct sq {
	struct model_object object;
	struct work_queue queue;
	u8 state;
	uint32_t uar;
	bool may_send, may_umr;
};

struct rq {
	struct model_object object;
	struct work_queue queue;
	u8 state;
	bool linked, striding;
	unsigned int log_strides, log_stride_size;
	/* Where a linked or a striding queue stands. */
	uint16_t head;
	uint32_t stride;
};

struct rqt {
	struct model_object object;
	uint32_t max_size, size, rqn[1 << LOG_RQT_SIZE];
	GPtrArray *held;
};

struct tir {
	struct model_object object;
	u8 context[SIZE(tirc)];
};

/* steering.c */
/* @tag gets that of the last rule on the way that has one. */
struct tir *steering_lookup(struct hca *hca, const struct model_frame *frame, uint32_t *tag);

/* actions.c */
/* What a rule does to a frame on its way. Each is 0 if it has none. */
struct actions {
	uint32_t counter, rewrite, meter;
	u8 colour_register;
};

void actions_check(struct call *call, const u8 *context, struct actions *actions);
/* @fields are what rules match, the frame's registers among them. */
void actions_run(struct hca *hca, const struct actions *actions, size_t size, u8 *fields);

/* send.c */
void send_doorbell(struct hca *hca, uint32_t uar, uint32_t number);
void send_run_qp(struct hca *hca, struct qp *qp);

/* receive.c */
model_receive_fn receive_frame;
bool receive_peek(struct hca *hca, const struct work_queue *queue, struct rdma_list *list);
void receive_flush_linked(struct hca *hca, struct rq *rq);
void receive_flush(struct hca *hca, struct work_queue *queue);

#endif
