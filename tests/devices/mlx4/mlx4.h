/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * A ConnectX-3 Pro with one port: either the physical function, or a virtual function
 * together with the part of the physical function's driver that serves it.
 *
 * Mailboxes and contexts are big-endian byte arrays, read by offset.
 */
#ifndef MLX4_H
#define MLX4_H

#include "mellanox.h"
#include "wire.h"

#define MAILBOX_SIZE 4096
#define PAGE_SHIFT_4K 12

#define PORT 1
#define NODE_GUID 0x0002c90300a0b0c0ULL
#define PORT_GUID (NODE_GUID + PORT)
#define PORT_MAC 0x0002c9a0b0c1ULL
#define PORT_LID 0x11
#define PORT_MAX_MTU 9900
#define LOG_GIDS 3
#define LOG_PKEYS 1
#define MACS 128
#define COUNTERS 64
/* What a driver from before 4.2 gives a QP that nothing counts. */
#define NO_COUNTER 0xff
#define VECTORS 16
#define RESERVED_LKEY 0x700
#define PD_MASK 0x1ffff
#define CLOCK_MHZ 250
#define LOG_MAX_QUEUE 14

/* BAR 2 has these 4 KiB doorbell pages, then as many BlueFlame pages. */
#define UARS 256
#define RESERVED_UARS 128
#define RESERVED_EQS 4
#define LOG_BLUEFLAME_SIZE 9

/* In BAR 0, where QUERY_FW says that they are. */
#define REG_ERROR_BUFFER 0x1f020
#define REG_CLOCK 0x78f50
#define REG_CLEAR_INTERRUPT 0xf0058

enum status {
	OK,
	INTERNAL_ERROR = 0x01,
	BAD_OP = 0x02,
	BAD_PARAM = 0x03,
	BAD_SYS_STATE = 0x04,
	BAD_RESOURCE = 0x05,
	RESOURCE_BUSY = 0x06,
	EXCEED_LIMIT = 0x08,
	BAD_QP_STATE = 0x10,
	BAD_PACKET = 0x30,
};

/* How far the driver has brought the firmware up. A VF opens with its comm channel. */
enum stage {
	STAGE_RESET,
	STAGE_RUNNING,
	STAGE_OPEN
};

/* The tables of contexts. */
enum table {
	TABLE_QP,
	TABLE_CQ,
	TABLE_SRQ,
	TABLE_EQ,
	TABLE_MPT,
	TABLE_MTT,
	TABLE_MCG,
	TABLES
};

enum event {
	EVENT_COMPLETION = 0x00,
	EVENT_PORT_CHANGE = 0x09,
	EVENT_COMMAND = 0x0a,
	EVENT_SRQ_LIMIT = 0x14,
	EVENTS = 64
};

struct counter {
	uint64_t rx_frames, rx_bytes, tx_frames, tx_bytes;
};

struct gid {
	bool valid, udp;
	uint8_t gid[16];
};

struct mlx4 {
	struct model model;
	bool vf, ib, vxlan;
	MemoryRegion registers, doorbells;
	struct model_wire wire;
	struct rdma_engine rdma;
	bool unplugged, owned;

	/* A reset clears this. */
	struct {
		enum stage stage;
		uint32_t hcr[7];
		struct {
			uint32_t written, reply, flags;
			uint8_t last;
			uint64_t vhcr;
			uint16_t token;
		} comm;
		/* The driver has reason to reset the function with its objects alive. */
		bool broken;
		/* Shown to the driver's health poll. */
		bool crashed;

		/* What INIT_HCA said, and QUERY_HCA says. */
		uint8_t hca[0x200];
		/* EQ numbers; 0 for none. */
		unsigned int event_eq[EVENTS];
		uint32_t cq_doorbell;
		/* The MPT that HW2SW_MPT last handed back, for SYNC_TPT. */
		uint32_t returned_mpt;
		/* The QP number that a VF last released. */
		uint32_t released_qpn;

		bool port_open;
		unsigned int mtu;
		uint32_t port_capabilities;
		bool mac_valid[MACS];
		struct gid gids[1 << LOG_GIDS];
		/* The number of the first management QP. */
		uint32_t special_qps;
		struct counter counters[NO_COUNTER + 1];
		/* The hash table commands that follow are for an Ethernet multicast address. */
		bool hashed_multicast;
		uint32_t promiscuous_qpn;
	} s;
};

struct command {
	uint64_t in_param, out_param;
	uint32_t in_modifier;
	uint8_t op_modifier;
	uint16_t opcode;
	/* It completes with an event, as all do once the probe has made the EQs. */
	bool event;
	uint8_t in[MAILBOX_SIZE], out[MAILBOX_SIZE];
};

enum {
	INBOX = 1 << 0,
	OUTBOX = 1 << 1,
	PF_ONLY = 1 << 2,
	VF_ONLY = 1 << 3,
	/* The stage that it needs, if that is not STAGE_OPEN. */
	ANY_STAGE = 1 << 4,
	ONCE_RUNNING = 1 << 5,
	/* It takes effect even when a test makes it fail. */
	TEARDOWN = 1 << 6,
	/* The driver of a PF answers its failure with a reset. */
	CLOSING = 1 << 7 | TEARDOWN,
	BACKGROUND = 1 << 8,
};

struct operation {
	uint16_t opcode;
	const char *name;
	enum status (*run)(struct mlx4 *d, struct command *c);
	unsigned int flags;
	/* Optional: flags that depend on the arguments. */
	unsigned int (*more_flags)(struct mlx4 *d, const struct command *c);
};

/* Each ends with an empty entry. */
extern const struct operation firmware_operations[], icm_operations[], resource_operations[],
	mr_operations[], event_operations[], qp_operations[], port_operations[],
	steering_operations[];

#define detail(d, ...) model_detail(&(d)->model, __VA_ARGS__)
#define reject(d, status, ...) (model_reject(&(d)->model, __VA_ARGS__), status)

static inline uint32_t get24(const uint8_t *word)
{
	return ldl_be_p(word) & 0xffffff;
}

/* Contexts keep the 40-bit offset of their MTT entries in the low end of two words. */
static inline uint64_t get40(const uint8_t *words)
{
	return ldq_be_p(words) & 0xffffffffffULL;
}

/* command.c */
void hcr_write(struct mlx4 *d, unsigned int word, uint32_t value);
void comm_write(struct mlx4 *d, uint32_t value);
enum status destroy(struct mlx4 *d, const struct model_kind *kind, uint64_t id);

/* firmware.c */
void firmware_reset(struct mlx4 *d);
bool steering_is_managed(const struct mlx4 *d);
bool vf_qp_is_special(uint32_t qpn);
unsigned int eqe_size(const struct mlx4 *d);
unsigned int cqe_size(const struct mlx4 *d);
/* Where in ICM the entry is. Rejects a number beyond the table. */
bool table_entry(struct mlx4 *d, enum table table, uint64_t number, uint64_t *address);

/* icm.c. These reject what is not there. @user may be NULL, to check only. */
/* The bus addresses of the 4 KiB pages that a mapping command lists. */
GArray *icm_pages(struct mlx4 *d, const struct command *c);
bool icm_access(struct mlx4 *d, enum table table, uint64_t number, void *data, size_t size,
		bool write);
/* The context must have memory (PF) or be the function's own (VF) as long as @user lives. */
bool hold_context(struct mlx4 *d, void *user, enum table table, uint64_t number);
/* Makes an object that holds its context. */
void *create_in(struct mlx4 *d, const struct model_kind *kind, enum table table, uint32_t number);
/*
 * Reads the MTT entries for @size bytes into @pages, whose shift and offset are set.
 * Returns the object with the first of them, which @user then uses.
 */
void *hold_pages(struct mlx4 *d, void *user, uint64_t mtt, uint64_t size,
		 struct model_pages *pages);

/* resource.c */
#define MPT_SIZE 64
/* What vf_context() gives for an MPT, which a VF can read after taking it back. */
struct vf_mpt {
	struct model_object object;
	uint8_t entry[MPT_SIZE];
};

struct model_object *vf_context(struct mlx4 *d, enum table table, uint64_t number);
void *vf_read_mtt(struct mlx4 *d, uint64_t first, size_t count, uint64_t *entries);
bool vf_has_counter(struct mlx4 *d, unsigned int index);

/* mr.c. Checks an access by an Ethernet QP, and rejects a bad one. */
bool mr_allows(struct mlx4 *d, uint32_t lkey, uint32_t pd, bool write);
/* For the transport, and for the work requests that change a key. */
bool mr_describe(struct mlx4 *d, uint32_t key, struct rdma_region *region);
bool mr_move(struct mlx4 *d, const struct rdma_access *access);
bool mr_register(struct mlx4 *d, uint32_t pd, const uint8_t *segment);
bool mr_bind(struct mlx4 *d, uint32_t pd, const uint8_t *segment);
bool mr_invalidate(struct mlx4 *d, uint32_t pd, uint32_t key);

/* event.c */
#define ENTRY_SIZE 32
extern const struct model_kind cq_kind;
void post_event(struct mlx4 *d, enum event type, uint8_t eqe[ENTRY_SIZE]);
void eq_doorbell(struct mlx4 *d, unsigned int eqn, uint32_t value);
void cq_doorbell(struct mlx4 *d, unsigned int uar, uint32_t command, uint32_t consumed);
void cq_complete(struct mlx4 *d, uint32_t cqn, uint8_t cqe[ENTRY_SIZE]);
void cq_mark_adaptive(struct mlx4 *d, uint32_t cqn);
uint64_t clock_now(void);

/* qp.c */
enum {
	QPC_FLAGS = 0x00,
	QPC_PD = 0x04,
	QPC_MTU = 0x08,
	QPC_RQ_SHAPE = 0x09,
	QPC_SQ_SHAPE = 0x0a,
	QPC_ROCE_MODE = 0x0b,
	QPC_UAR = 0x0c,
	QPC_LOCAL_QPN = 0x10,
	QPC_REMOTE_QPN = 0x14,
	QPC_PATH = 0x18,
	QPC_PKEY_INDEX = 0x1b,
	QPC_COUNTER = 0x1c,
	QPC_MAC_INDEX = 0x1d,
	QPC_ACK_TIMEOUT = 0x20,
	QPC_GID_INDEX = 0x21,
	QPC_STATIC_RATE = 0x22,
	QPC_SCHEDULE = 0x38,
	/* An RSS QP has its table and key here, over the ends of its paths. */
	QPC_RSS = 0x3c,
	QPC_ALT_PATH = 0x44,
	QPC_PARAMS1 = 0x70,
	QPC_SEND_PSN = 0x78,
	QPC_SEND_CQ = 0x7c,
	QPC_PARAMS2 = 0x90,
	QPC_RECV_PSN = 0x94,
	QPC_RECV_CQ = 0x9c,
	QPC_DOORBELL = 0xa0,
	QPC_QKEY = 0xa8,
	QPC_SRQ = 0xac,
	QPC_PARAMS3 = 0xc0,
	QPC_LOG_PAGE_SIZE = 0xc8,
	QPC_SIZE = 0xf8,
};

enum service {
	RC,
	UC,
	UD = 3,
	XRC = 6,
	RAW
};

enum qp_state {
	QP_RESET,
	QP_INIT,
	QP_RTR,
	QP_RTS,
	QP_ERROR = 6
};

struct work_queue {
	/* In the QP's buffer. */
	uint64_t offset;
	unsigned int entries, stride;
	uint16_t next;
	bool used;
};

/* A QP in the reset state is no object. */
struct qp {
	struct model_object object;
	enum qp_state state;
	uint8_t context[QPC_SIZE];
	struct model_pages pages;
	struct work_queue sq, rq;
	struct rdma_progress progress;
};

enum {
	SRQC_LOG_SIZE = 0x00,
	SRQC_LOG_STRIDE = 0x04,
	SRQC_CQ = 0x08,
	SRQC_LOG_PAGE_SIZE = 0x10,
	SRQC_PD = 0x18,
	SRQC_LIMIT = 0x1c,
	SRQC_DOORBELL = 0x28,
	SRQC_SIZE = 0x30,
};

struct srq {
	struct model_object object;
	uint8_t context[SRQC_SIZE];
	struct mlx_srq queue;
};

extern const struct model_kind qp_kind, srq_kind;
enum service qp_service(const struct qp *qp);
bool qp_has_srq(const struct qp *qp);
bool qp_is_rss(const struct qp *qp);
bool qp_is_raw_ethernet(const struct qp *qp);

/* queue.c */
enum {
	WQE_OWNER = 0x00,
	WQE_OPCODE = 0x03,
	WQE_INSERT_VLAN = 0x06,
	WQE_SEGMENTS = 0x07,
	WQE_FLAGS = 0x0b,
	WQE_VALUE = 0x0c,
	MAX_WQE_SIZE = 0x3f * MLX_SEGMENT,
};

enum {
	CQE_QPN = 0x00,
	/* A frame's hash, an immediate, or a key that was invalidated. */
	CQE_VALUE = 0x04,
	CQE_SOURCE = 0x08,
	CQE_LEVEL = 0x0c,
	CQE_ADDRESS = 0x0e,
	CQE_STATUS = 0x10,
	CQE_LENGTH = 0x14,
	CQE_WQE_INDEX = 0x18,
	CQE_CHECKSUM = 0x1a,
	CQE_SYNDROME = 0x1b,
	CQE_OPCODE = 0x1f,
};

#define CQE_ERROR 0x1e

/* Reads from the queue's next entry on. */
bool queue_read(struct mlx4 *d, const struct qp *qp, const struct work_queue *queue, uint8_t *data,
		size_t size);
/* The receive requests that wait. */
uint16_t queue_posted(struct mlx4 *d, const struct qp *qp);
void send_doorbell(struct mlx4 *d, unsigned int uar, uint32_t qpn);
void qp_fail(struct mlx4 *d, struct qp *qp);
void queues_flush(struct mlx4 *d, struct qp *qp);
/* Returns true if some QP is in the error state, and so may get more to flush. */
bool queues_resume(struct mlx4 *d);

/* rdma.c */
extern const struct rdma_ops mlx4_rdma_ops;
enum rdma_status rdma_send(struct mlx4 *d, struct qp *qp, const uint8_t *wqe, size_t size);

/* port.c */
void port_set_cable(struct mlx4 *d, bool plugged);

/* steering.c. Returns 0 if no QP takes frames for this address. */
uint32_t steer(struct mlx4 *d, const uint8_t *mac);

/* ethernet.c */
void ethernet_send(struct mlx4 *d, const struct qp *qp, const uint8_t *wqe, size_t size);
model_receive_fn ethernet_receive;

#endif
