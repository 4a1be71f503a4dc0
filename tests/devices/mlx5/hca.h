/* SPDX-License-Identifier: GPL-2.0-only */
/* A ConnectX-4 or ConnectX-5 PCI function with one port: its state, and what its parts share. */
#ifndef MLX5_MODEL_HCA_H
#define MLX5_MODEL_HCA_H

#include "command.h"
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
	LOG_CQ_SIZE = 22,
	LOG_QUEUE_SIZE = 15,
	LOG_MAX_RECEIVE_WQE = 9,
	LOG_RQT_SIZE = 8,
	LOG_FLOW_TABLE_SIZE = 16,
	ROCE_ADDRESSES = 16,
	MAX_MTU = 10000,
	ETHERNET_HEADER = 14,
	FCS = 4,
	CLOCK_KHZ = 1000000,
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

struct hca {
	struct model model;
	MemoryRegion bar;
	struct model_wire wire;
	/* Receive queues have no doorbell, so the device has to look again. */
	QEMUTimer *poll;

	/* Properties. */
	char *link;
	bool ib, vf, vxlan;
	uint8_t chip;

	uint64_t command_queue;
	uint32_t heartbeat;
	bool crashed;
	enum hca_state state;
	u8 caps[CAP_TYPES][CAP_SIZE];
	struct port port;
	uint32_t root_table;
	/* Unless 0, the static rate that each QP shows. */
	guint64 reported_rate;
};

extern const struct model_kind pd_kind, uar_kind, xrcd_kind, domain_kind, counter_kind, uctx_kind,
	mkey_kind, cq_kind, qp_kind, rmp_kind, sq_kind, rq_kind, rqt_kind, tir_kind, table_kind;

/* pci.c */
void hca_poll_later(struct hca *hca);

/* command.c */
void command_doorbell(struct hca *hca, uint32_t slots);

/* caps.c */
void caps_fill(const struct hca *hca, unsigned int type, u8 *caps);

/* port.c */
void port_reset(struct hca *hca);
void port_set_link(struct hca *hca, bool up);

/* events.c */
enum event {
	EVENT_COMPLETION = 0x00,
	EVENT_PORT_CHANGE = 0x09,
	EVENT_COMMAND = 0x0a,
	EVENT_DCT_DRAINED = 0x1c,
};

enum {
	EVENT_WORDS = 7,
};

enum cqe_opcode {
	CQE_SENT = 0x0,
	CQE_RECEIVED = 0x2,
	CQE_RESIZED = 0x5,
	CQE_SEND_ERROR = 0xd,
	CQE_RECEIVE_ERROR = 0xe,
};

enum syndrome {
	SYNDROME_NONE = 0x00,
	SYNDROME_LOCAL_OPERATION = 0x02,
	SYNDROME_LOCAL_PROTECTION = 0x04,
	SYNDROME_FLUSHED = 0x05,
	SYNDROME_REMOTE_ACCESS = 0x13,
	SYNDROME_NO_ANSWER = 0x15,
};

struct completion {
	enum cqe_opcode opcode;
	enum syndrome syndrome;
	uint32_t queue, user_index, bytes, hash;
	uint16_t counter, wqe_id, checksum;
	u8 wqe_opcode, hash_type, checks, headers;
};

bool event_wanted(struct hca *hca, enum event type);
void event_post(struct hca *hca, enum event type, u8 subtype, const uint32_t data[EVENT_WORDS]);
void eq_doorbell(struct hca *hca, uint32_t value, bool arm);
void cq_doorbell(struct hca *hca, uint32_t cqn, uint32_t consumed);
void cq_post(struct hca *hca, uint32_t cqn, const struct completion *completion);

/* memory.c */
enum access {
	ACCESS_LOCAL_READ,
	ACCESS_LOCAL_WRITE,
	ACCESS_REMOTE_WRITE,
};

/* For the QP that runs UMRs: older drivers give it one PD, and its lists a key of another. */
#define ANY_PD UINT32_MAX

/* A bad local access is the driver's fault, and is rejected. A remote one only fails. */
bool mkey_access(struct hca *hca, uint32_t pd, uint32_t key, uint64_t address, void *data,
		 size_t size, enum access access);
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
};

void qp_fail(struct hca *hca, struct qp *qp);
/* Returns true if some QP is in the error state, and so may get more to flush. */
bool qp_flush_all(struct hca *hca);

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
	bool striding;
	unsigned int log_strides, log_stride_size;
	/* Where a striding queue stands. */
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
struct tir *steering_lookup(struct hca *hca, const struct model_frame *frame);

/* send.c */
void send_doorbell(struct hca *hca, uint32_t uar, uint32_t number);
void send_run_qp(struct hca *hca, struct qp *qp);

/* receive.c */
model_receive_fn receive_frame;
void receive_flush(struct hca *hca, struct work_queue *queue);

#endif
