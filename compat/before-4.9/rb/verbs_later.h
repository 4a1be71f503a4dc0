/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_RB_VERBS_LATER_H
#define RB_BEFORE_4_9_RB_VERBS_LATER_H

/*
 * Work queues and RSS, counters, draining, and a rule that does not trap. These let the driver's code
 * for them compile. rb/slots.h gives the core none of it.
 */
#define IB_USER_VERBS_EX_CMD_CREATE_WQ 52
#define IB_USER_VERBS_EX_CMD_MODIFY_WQ 53
#define IB_USER_VERBS_EX_CMD_DESTROY_WQ 54
#define IB_USER_VERBS_EX_CMD_CREATE_RWQ_IND_TBL 55
#define IB_USER_VERBS_EX_CMD_DESTROY_RWQ_IND_TBL 56

enum ib_wq_type {
	IB_WQT_RQ
};
enum ib_wq_state {
	IB_WQS_RESET,
	IB_WQS_RDY,
	IB_WQS_ERR
};
enum ib_wq_attr_mask {
	IB_WQ_STATE = 1,
	IB_WQ_CUR_STATE = 2
};

struct ib_wq {
	struct ib_device *device;
	struct ib_uobject *uobject;
	struct ib_pd *pd;
	struct ib_cq *cq;
	void (*event_handler)(struct ib_event *, void *);
	u32 wq_num;
	enum ib_wq_state state;
};

struct ib_wq_init_attr {
	void *wq_context;
	enum ib_wq_type wq_type;
	u32 max_wr, max_sge;
	void (*event_handler)(struct ib_event *, void *);
	struct ib_cq *cq;
};

struct ib_wq_attr {
	enum ib_wq_state wq_state, curr_wq_state;
};

struct ib_rwq_ind_table {
	struct ib_device *device;
	u32 log_ind_tbl_size;
	struct ib_wq **ind_tbl;
};

struct ib_rwq_ind_table_init_attr {
	u32 log_ind_tbl_size;
	struct ib_wq **ind_tbl;
};

struct rb_rss_caps {
	u32 supported_qpts, max_rwq_indirection_tables, max_rwq_indirection_table_size;
};

struct rb_device_attrs {
	struct rb_rss_caps rss_caps;
};

#define RB_MEMBER_attrs RB_NOWHERE(struct rb_device_attrs)
#define RB_MEMBER_rwq_ind_tbl RB_NOWHERE(struct ib_rwq_ind_table *)
#define RB_MEMBER_rss_caps RB_NOWHERE(struct rb_rss_caps)
#define RB_MEMBER_max_wq_type_rq RB_NOWHERE(u32)

#define RDMA_HW_STATS_DEFAULT_LIFESPAN 10

struct rdma_hw_stats {
	unsigned long lifespan;
	const char *const *names;
	int num_counters;
	u64 value[];
};

enum ib_poll_context {
	IB_POLL_DIRECT,
	IB_POLL_SOFTIRQ,
	IB_POLL_WORKQUEUE
};

struct ib_cqe {
	void (*done)(struct ib_cq *, struct ib_wc *);
};

#define RB_WR_CQE(cqe) .wr_id = 0
#define RB_MEMBER_wr_cqe RB_NOWHERE(struct ib_cqe *)
#define RB_MEMBER_poll_ctx RB_NOWHERE(enum ib_poll_context)
#define RB_MEMBER_work RB_NOWHERE(struct work_struct)
#define ib_process_cq_direct(cq, budget) WARN_ON_ONCE(1)
#define irq_poll_disable(poll) WARN_ON_ONCE(1)
#define irq_poll_enable(poll) WARN_ON_ONCE(1)

/* The driver then refuses every flag. */
#define IB_FLOW_ATTR_FLAGS_DONT_TRAP 0

#endif
