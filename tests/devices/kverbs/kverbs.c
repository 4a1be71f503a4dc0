// SPDX-License-Identifier: GPL-2.0-only
/*
 * Kernel verbs on the first RDMA device, as NVMe-oF or NFS would call them: with no udata.
 *
 * Writing "[hold] STEP..." to /sys/module/kverbs/parameters/run runs the steps, and fails
 * if one of them did. Reading it gives their results. With "hold" the objects stay until the
 * next run, or until the device or this module goes.
 */
#include <linux/module.h>
#include <rdma/ib_cache.h>
#include <rdma/ib_pma.h>
#include <rdma/ib_verbs.h>

#include "older.h"

#define PORT 1
#define QKEY 0x11223344
#define DEST_QPN 0x1234
#define SQ_PSN 0xabcde

enum kind {
	PD,
	DMA_MR,
	MR,
	CQ,
	PLAIN_CQ,
	QP,
	SRQ,
	AH
};

/* For all that follows. */
static DEFINE_MUTEX(lock);
static struct ib_device *device;
static const char *step;
static bool holding;
static char results[PAGE_SIZE];
static size_t results_size;
static struct {
	enum kind kind;
	void *object;
} kept[64];
static size_t kept_count;

static __printf(1, 2) void say(const char *format, ...)
{
	struct va_format text = { .fmt = format };
	va_list args;

	va_start(args, format);
	text.va = &args;
	results_size += scnprintf(results + results_size, sizeof(results) - results_size,
				  "%s: %pV\n", step, &text);
	va_end(args);
}

static bool succeeded(const char *call, int error)
{
	if (error)
		say("%s failed: %d", call, error);
	return !error;
}

static bool equal(const char *what, u64 value, u64 expected)
{
	if (value == expected)
		say("%s = %llu", what, value);
	else
		say("%s failed: it is %llu, not %llu", what, value, expected);
	return value == expected;
}

#define CALL(verb, ...) succeeded(#verb, verb(__VA_ARGS__))
#define SHOW(value) say("%s = %llu", #value, (u64)(value))
#define EXPECT(value, expected) equal(#value, value, expected)

static bool destroy(enum kind kind, void *object)
{
	switch (kind) {
	case PD:
		return CALL(ib_dealloc_pd_user, object, NULL);
	case DMA_MR:
		return CALL(dereg_mr_of, device, object);
	case MR:
		return CALL(ib_dereg_mr, object);
	case CQ:
		ib_free_cq(object);
		return true;
	case PLAIN_CQ:
		return CALL(ib_destroy_cq_user, object, NULL);
	case QP:
		return CALL(ib_destroy_qp, object);
	case SRQ:
		return CALL(ib_destroy_srq_user, object, NULL);
	case AH:
		return CALL(rdma_destroy_ah_user, object, RDMA_DESTROY_AH_SLEEPABLE, NULL);
	}
	return false;
}

static bool destroy_all(void)
{
	bool ok = true;

	while (kept_count) {
		kept_count--;
		if (destroy(kept[kept_count].kind, kept[kept_count].object))
			continue;
		/* The object is still there, and nobody else would ever destroy it. */
		destroy(kept[kept_count].kind, kept[kept_count].object);
		ok = false;
	}
	return ok;
}

static void *keep(const char *call, enum kind kind, void *object)
{
	if (!succeeded(call, PTR_ERR_OR_ZERO(object)))
		return NULL;
	if (kept_count == ARRAY_SIZE(kept)) {
		destroy(kind, object);
		succeeded(call, -E2BIG);
		return NULL;
	}
	kept[kept_count].kind = kind;
	kept[kept_count++].object = object;
	say("%s = ok", call);
	return object;
}

#define MAKE(kind, verb, ...) keep(#verb, kind, verb(__VA_ARGS__))

static bool step_device(void)
{
	const struct ib_device_attr *attr = &device->attrs;

	say("name = %s", dev_name(&device->dev));
	SHOW(serves_kernel(device));
	SHOW(attr->max_qp);
	SHOW(attr->max_cqe);
	SHOW(attr->max_send_sge);
	SHOW(attr->max_fast_reg_page_list_len);
	return true;
}

static bool step_port(void)
{
	struct ib_port_attr attr;

	if (!CALL(ib_query_port, device, PORT, &attr))
		return false;
	SHOW(rdma_port_get_link_layer(device, PORT));
	SHOW(attr.state);
	SHOW(attr.active_mtu);
	SHOW(attr.lid);
	return true;
}

static bool step_pd(void)
{
	return MAKE(PD, ib_alloc_pd, device, 0);
}

/* Through the core this takes IB_PD_UNSAFE_GLOBAL_RKEY, which logs a warning. */
static bool step_dma_mr(void)
{
	struct ib_pd *pd = MAKE(PD, ib_alloc_pd, device, 0);
	struct ib_mr *mr;

	mr = pd ? MAKE(DMA_MR, VERB(device, get_dma_mr), pd, IB_ACCESS_LOCAL_WRITE) : NULL;
	if (!mr)
		return false;
	mr->device = device;
	mr->pd = pd;
	return true;
}

static bool step_mr(void)
{
	struct ib_pd *pd = MAKE(PD, ib_alloc_pd, device, 0);
	struct ib_mr *mr = pd ? MAKE(MR, ib_alloc_mr, pd, IB_MR_TYPE_MEM_REG, 16) : NULL;
	struct scatterlist list[2];

	if (!mr)
		return false;
	/* The device sees these only in a work request, so they need no memory behind them. */
	sg_init_table(list, ARRAY_SIZE(list));
	sg_dma_address(&list[0]) = 16 * PAGE_SIZE + 64;
	sg_dma_len(&list[0]) = PAGE_SIZE - 64;
	sg_dma_address(&list[1]) = 32 * PAGE_SIZE;
	sg_dma_len(&list[1]) = 2 * PAGE_SIZE;
	return EXPECT(ib_map_mr_sg(mr, list, ARRAY_SIZE(list), NULL, PAGE_SIZE), 2) &&
	       EXPECT(mr->length, 3 * PAGE_SIZE - 64);
}

static struct ib_cq *new_cq(void)
{
	return MAKE(CQ, ib_alloc_cq, device, NULL, 100, 0, IB_POLL_SOFTIRQ);
}

static bool step_cq(void)
{
	struct ib_cq *cq = new_cq();
	struct ib_wc wc;

	if (!cq)
		return false;
	SHOW(cq->cqe);
	return EXPECT(ib_poll_cq(cq, 1, &wc), 0);
}

static bool step_cq_resize(void)
{
	struct ib_cq_init_attr attr = { .cqe = 100 };
	struct ib_cq *cq = MAKE(PLAIN_CQ, ib_create_cq, device, NULL, NULL, NULL, &attr);

	return cq && CALL(ib_resize_cq, cq, 1000) && EXPECT(cq->cqe >= 1000, true);
}

static bool own_address(struct rdma_ah_attr *address)
{
	struct ib_port_attr port;
	union ib_gid gid;

	if (!CALL(ib_query_port, device, PORT, &port))
		return false;
	address->type = rdma_ah_find_type(device, PORT);
	rdma_ah_set_port_num(address, PORT);
	rdma_ah_set_sl(address, 3);
	rdma_ah_set_dlid(address, port.lid);
	if (address->type != RDMA_AH_ATTR_TYPE_ROCE && !rdma_is_grh_required(device, PORT))
		return true;
	if (!CALL(rdma_query_gid, device, PORT, 0, &gid))
		return false;
	rdma_ah_set_grh(address, &gid, 0, 0, 64, 0);
	/* Kernel users resolve this themselves. */
	if (address->type == RDMA_AH_ATTR_TYPE_ROCE)
		memcpy(address->roce.dmac, "\x02\0\0\0\0\x02", ETH_ALEN);
	return true;
}

static bool move(struct ib_qp *qp, enum ib_qp_state state, int mask)
{
	struct ib_qp_attr attr = {
		.qp_state = state,
		.port_num = PORT,
		.qkey = QKEY,
		.path_mtu = IB_MTU_1024,
		.dest_qp_num = DEST_QPN,
		.sq_psn = SQ_PSN,
		.max_dest_rd_atomic = 1,
		.max_rd_atomic = 1,
		.timeout = 14,
	};

	if ((mask & IB_QP_AV) && !own_address(&attr.ah_attr))
		return false;
	return CALL(ib_modify_qp, qp, &attr, IB_QP_STATE | mask);
}

static bool start(struct ib_qp *qp)
{
	if (qp->qp_type == IB_QPT_UD)
		return move(qp, IB_QPS_INIT, IB_QP_PORT | IB_QP_PKEY_INDEX | IB_QP_QKEY) &&
		       move(qp, IB_QPS_RTR, 0) && move(qp, IB_QPS_RTS, IB_QP_SQ_PSN);
	return move(qp, IB_QPS_INIT, IB_QP_PORT | IB_QP_PKEY_INDEX | IB_QP_ACCESS_FLAGS) &&
	       move(qp, IB_QPS_RTR,
		    IB_QP_AV | IB_QP_PATH_MTU | IB_QP_DEST_QPN | IB_QP_RQ_PSN |
			    IB_QP_MAX_DEST_RD_ATOMIC | IB_QP_MIN_RNR_TIMER) &&
	       move(qp, IB_QPS_RTS,
		    IB_QP_SQ_PSN | IB_QP_TIMEOUT | IB_QP_RETRY_CNT | IB_QP_RNR_RETRY |
			    IB_QP_MAX_QP_RD_ATOMIC);
}

static bool life_of_qp(struct ib_pd *pd, enum ib_qp_type type, struct ib_srq *srq)
{
	struct ib_cq *cq = pd ? new_cq() : NULL;
	struct ib_qp_init_attr init = {
		.send_cq = cq,
		.recv_cq = cq,
		.srq = srq,
		.cap = { .max_send_wr = 32, .max_send_sge = 1 },
		.qp_type = type,
		.port_num = PORT,
	};
	struct ib_qp_attr attr;
	struct ib_qp *qp;

	if (!srq) {
		init.cap.max_recv_wr = 32;
		init.cap.max_recv_sge = 1;
	}
	qp = cq ? MAKE(QP, ib_create_qp, pd, &init) : NULL;
	if (!qp || !start(qp) || !CALL(ib_query_qp, qp, &attr, IB_QP_STATE | IB_QP_SQ_PSN, &init))
		return false;
	SHOW(attr.cap.max_send_wr);
	return EXPECT(attr.qp_state, IB_QPS_RTS) && EXPECT(attr.sq_psn, SQ_PSN) &&
	       (holding || move(qp, IB_QPS_ERR, 0));
}

static bool step_rc(void)
{
	return life_of_qp(MAKE(PD, ib_alloc_pd, device, 0), IB_QPT_RC, NULL);
}

static bool step_ud(void)
{
	return life_of_qp(MAKE(PD, ib_alloc_pd, device, 0), IB_QPT_UD, NULL);
}

static bool step_srq(void)
{
	struct ib_srq_init_attr init = { .attr = { .max_wr = 100, .max_sge = 1 } };
	struct ib_pd *pd = MAKE(PD, ib_alloc_pd, device, 0);
	struct ib_srq *srq = pd ? MAKE(SRQ, ib_create_srq, pd, &init) : NULL;
	struct ib_srq_attr attr = { .srq_limit = 10 };

	if (!srq || !CALL(ib_modify_srq, srq, &attr, IB_SRQ_LIMIT))
		return false;
	attr.srq_limit = 0;
	return CALL(ib_query_srq, srq, &attr) && EXPECT(attr.srq_limit, 10) &&
	       life_of_qp(pd, IB_QPT_RC, srq);
}

static bool step_ah(void)
{
	struct ib_pd *pd = MAKE(PD, ib_alloc_pd, device, 0);
	struct rdma_ah_attr address = {};
	struct ib_ah *ah;

	if (!pd || !own_address(&address))
		return false;
	ah = MAKE(AH, rdma_create_ah, pd, &address, RDMA_CREATE_AH_SLEEPABLE);
	memset(&address, 0, sizeof(address));
	if (!ah || !CALL(rdma_query_ah, ah, &address))
		return false;
	/* On RoCE mlx5 reports the priority as the device takes it, shifted by one. */
	if (DRIVER_OF(device) == RDMA_DRIVER_MLX5 && rdma_protocol_roce(device, PORT))
		return EXPECT(rdma_ah_get_sl(&address), 3 << 1);
	return EXPECT(rdma_ah_get_sl(&address), 3);
}

/* The 32-bit PortCounters, which sysfs passes over when a port has the extended ones. */
static bool step_pma(void)
{
	static struct ib_mad in, out;
	struct ib_pma_portcounters *pma = (void *)(out.data + 40);
	size_t size = sizeof(out);
	u16 pkey_index = 0;
	int result;

	in.mad_hdr = (struct ib_mad_hdr){
		.base_version = IB_MGMT_BASE_VERSION,
		.mgmt_class = IB_MGMT_CLASS_PERF_MGMT,
		.class_version = 1,
		.method = IB_MGMT_METHOD_GET,
		.attr_id = IB_PMA_PORT_COUNTERS,
	};
	in.data[41] = PORT;
	memset(&out, 0, sizeof(out));
	result = VERB(device, process_mad)(device, IB_MAD_IGNORE_MKEY, PORT, NULL, NULL,
					   MADS(&in, &out), &size, &pkey_index);
	if (!EXPECT(result, IB_MAD_RESULT_SUCCESS | IB_MAD_RESULT_REPLY))
		return false;
	say("port_xmit_data = %u", be32_to_cpu(pma->port_xmit_data));
	say("port_rcv_data = %u", be32_to_cpu(pma->port_rcv_data));
	say("port_xmit_packets = %u", be32_to_cpu(pma->port_xmit_packets));
	say("port_rcv_packets = %u", be32_to_cpu(pma->port_rcv_packets));
	return true;
}

#ifdef FAST_REGIONS
#include "fmr.h"
#endif

static const struct {
	const char *name;
	bool (*run)(void);
} steps[] = {
	{ "device", step_device },
	{ "port", step_port },
	{ "pd", step_pd },
	{ "dma_mr", step_dma_mr },
	{ "mr", step_mr },
	{ "cq", step_cq },
	{ "cq_resize", step_cq_resize },
	{ "rc", step_rc },
	{ "ud", step_ud },
	{ "srq", step_srq },
	{ "ah", step_ah },
	{ "pma", step_pma },
#ifdef FAST_REGIONS
	{ "fmr", step_fmr },
#endif
};

static bool run_step(const char *name)
{
	size_t i;
	bool ok;

	for (i = 0; i < ARRAY_SIZE(steps); i++) {
		if (strcmp(steps[i].name, name))
			continue;
		step = steps[i].name;
		ok = steps[i].run();
		return (holding || destroy_all()) && ok;
	}
	step = "run";
	say("failed: no step named '%s'", name);
	return false;
}

static int run_set(const char *text, const struct kernel_param *parameter)
{
	char **words = argv_split(GFP_KERNEL, text, NULL), **word;
	bool ok;

	if (!words)
		return -ENOMEM;
	mutex_lock(&lock);
	results_size = 0;
	step = "run";
	ok = destroy_all();
	ok &= succeeded("finding a device", device ? 0 : -ENODEV);
	holding = words[0] && !strcmp(words[0], "hold");
	for (word = words + holding; device && *word; word++)
		ok &= run_step(*word);
	mutex_unlock(&lock);
	argv_free(words);
	return ok ? 0 : -EIO;
}

static int run_get(char *text, const struct kernel_param *parameter)
{
	int size;

	mutex_lock(&lock);
	size = results_size;
	memcpy(text, results, size);
	text[size] = '\0';
	mutex_unlock(&lock);
	return size;
}

static const struct kernel_param_ops run_ops = { .set = run_set, .get = run_get };
module_param_cb(run, &run_ops, NULL, 0600);

static int add_device(struct ib_device *added)
{
	mutex_lock(&lock);
	if (!device)
		device = added;
	mutex_unlock(&lock);
	return 0;
}

#ifdef VOID_ADD
static void add_device_void(struct ib_device *added)
{
	add_device(added);
}
#define add_device add_device_void
#endif

static void remove_device(struct ib_device *removed, void *data)
{
	mutex_lock(&lock);
	if (device == removed) {
		destroy_all();
		device = NULL;
	}
	mutex_unlock(&lock);
}

static struct ib_client client = {
	.name = "kverbs", .add = add_device, .remove = remove_device, FOR_ALL_DEVICES
};

static int __init kverbs_init(void)
{
	return ib_register_client(&client);
}
module_init(kverbs_init);

static void __exit kverbs_exit(void)
{
	ib_unregister_client(&client);
}
module_exit(kverbs_exit);

MODULE_DESCRIPTION("Kernel verbs for the device model tests");
MODULE_LICENSE("GPL");
