// SPDX-License-Identifier: GPL-2.0-only
/* The steps of the verbs program that only mlx5 has, or only its model can serve. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <endian.h>
#include <fcntl.h>
#include <infiniband/mlx5dv.h>
#include <poll.h>
#include <rdma/mlx5_user_ioctl_cmds.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/timex.h>
#include <sys/wait.h>
#include <unistd.h>

#include "verbs.h"

#define AREA_SIZE (40 * 4096)
#define DCT_PRIORITY 5

struct loop {
	struct ibv_pd *pd;
	struct ibv_comp_channel *channel;
	struct ibv_cq *cq;
	struct ibv_qp *qp;
};

static bool make_cq(struct loop *loop)
{
	loop->pd = MAKE(PD, ibv_alloc_pd, context);
	loop->channel = loop->pd ? MAKE(CHANNEL, ibv_create_comp_channel, context) : NULL;
	loop->cq =
		loop->channel ? MAKE(CQ, ibv_create_cq, context, 16, NULL, loop->channel, 0) : NULL;
	return loop->cq;
}

/* The receive ring takes two pages, so the device finds the send ring only by the page size. */
static bool make_loop(struct loop *loop)
{
	struct ibv_qp_init_attr init = {
		.cap = { .max_send_wr = 8,
			 .max_recv_wr = 512,
			 .max_send_sge = 1,
			 .max_recv_sge = 1 },
		.qp_type = IBV_QPT_RC,
		.sq_sig_all = 1,
	};

	if (!make_cq(loop))
		return false;
	init.send_cq = init.recv_cq = loop->cq;
	loop->qp = MAKE(QP, ibv_create_qp, loop->pd, &init);
	return loop->qp;
}

static bool move(struct ibv_qp *qp, struct ibv_qp_attr *attr, enum ibv_qp_state state, int mask)
{
	attr->qp_state = state;
	return CALL(ibv_modify_qp, qp, attr, IBV_QP_STATE | mask);
}

static bool to_init(struct ibv_qp *qp, struct ibv_qp_attr *attr)
{
	*attr = (struct ibv_qp_attr){
		.port_num = PORT,
		.qp_access_flags = IBV_ACCESS_REMOTE_WRITE,
		.path_mtu = IBV_MTU_1024,
		.dest_qp_num = qp->qp_num,
	};
	return own_address(&attr->ah_attr) &&
	       move(qp, attr, IBV_QPS_INIT, IBV_QP_PORT | IBV_QP_PKEY_INDEX | IBV_QP_ACCESS_FLAGS);
}

static bool to_rtr(struct ibv_qp *qp, enum ibv_rate rate)
{
	struct ibv_qp_attr attr;

	if (!to_init(qp, &attr))
		return false;
	attr.ah_attr.static_rate = rate;
	return move(qp, &attr, IBV_QPS_RTR,
		    IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_DEST_QPN | IBV_QP_RQ_PSN |
			    IBV_QP_MAX_DEST_RD_ATOMIC | IBV_QP_MIN_RNR_TIMER);
}

/* The device's code for 10 Gb/s is the verbs' plus 5. For the others it is not. */
static bool step_rate(void)
{
	static const enum ibv_rate rates[] = {
		IBV_RATE_10_GBPS,  IBV_RATE_25_GBPS,  IBV_RATE_50_GBPS,	 IBV_RATE_56_GBPS,
		IBV_RATE_100_GBPS, IBV_RATE_200_GBPS, IBV_RATE_400_GBPS,
	};
	struct ibv_qp_init_attr init;
	struct ibv_qp_attr attr;
	struct loop loop;
	bool ok = true;

	if (!make_loop(&loop))
		return false;
	for (size_t i = 0; i < sizeof(rates) / sizeof(*rates); i++) {
		if (!to_rtr(loop.qp, rates[i]) ||
		    !CALL(ibv_query_qp, loop.qp, &attr, IBV_QP_AV, &init))
			return false;
		ok &= EXPECT(attr.ah_attr.static_rate, rates[i]);
		if (!move(loop.qp, &attr, IBV_QPS_RESET, 0))
			return false;
	}
	return ok;
}

/* The priority shows only at the device, whose log the test reads. */
static bool step_dct(void)
{
	struct ibv_srq_init_attr srq = { .attr = { .max_wr = 16, .max_sge = 1 } };
	struct mlx5dv_qp_init_attr dc = {
		.comp_mask = MLX5DV_QP_INIT_ATTR_MASK_DC,
		.dc_init_attr = { .dc_type = MLX5DV_DCTYPE_DCT, .dct_access_key = 0x1234 },
	};
	struct ibv_qp_init_attr_ex init = { .qp_type = IBV_QPT_DRIVER,
					    .comp_mask = IBV_QP_INIT_ATTR_PD };
	struct ibv_qp_init_attr queried;
	struct ibv_qp_attr attr;
	struct loop loop;

	if (!make_cq(&loop))
		return false;
	init.pd = loop.pd;
	init.send_cq = init.recv_cq = loop.cq;
	init.srq = MAKE(SRQ, ibv_create_srq, loop.pd, &srq);
	loop.qp = init.srq ? MAKE(QP, mlx5dv_create_qp, context, &init, &dc) : NULL;
	if (!loop.qp || !to_init(loop.qp, &attr))
		return false;
	attr.ah_attr.sl = DCT_PRIORITY;
	attr.min_rnr_timer = 12;
	if (!move(loop.qp, &attr, IBV_QPS_RTR, IBV_QP_AV | IBV_QP_PATH_MTU | IBV_QP_MIN_RNR_TIMER))
		return false;
	memset(&attr, 0, sizeof(attr));
	return CALL(ibv_query_qp, loop.qp, &attr, IBV_QP_MIN_RNR_TIMER, &queried) &&
	       EXPECT(attr.min_rnr_timer, 12);
}

static bool connect_loop(struct loop *loop)
{
	struct ibv_qp_attr attr = {};

	return make_loop(loop) && to_rtr(loop->qp, IBV_RATE_MAX) &&
	       move(loop->qp, &attr, IBV_QPS_RTS,
		    IBV_QP_SQ_PSN | IBV_QP_TIMEOUT | IBV_QP_RETRY_CNT | IBV_QP_RNR_RETRY |
			    IBV_QP_MAX_QP_RD_ATOMIC);
}

/* It starts within a page, and its pages are touched out of order so that they lie scattered. */
static struct ibv_mr *new_area(struct loop *loop, int access)
{
	char *area = mmap(NULL, AREA_SIZE + 4096, PROT_READ | PROT_WRITE,
			  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (area == MAP_FAILED)
		return keep("mmap", MR, NULL);
	for (size_t page = 0; page < AREA_SIZE / 4096; page++)
		area[page * 7 * 4096 % AREA_SIZE] = 0;
	return MAKE(MR, ibv_reg_mr, loop->pd, area + 100, AREA_SIZE,
		    IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE | access);
}

static struct ibv_sge whole(const struct ibv_mr *mr)
{
	return (struct ibv_sge){ (uintptr_t)mr->addr, mr->length, mr->lkey };
}

/* The completion is awaited by interrupt. */
static bool rdma_write(struct loop *loop, struct ibv_mr *to, struct ibv_mr *from,
		       enum ibv_wc_status status)
{
	struct ibv_sge sge = whole(from);
	struct ibv_send_wr *bad, request = { .sg_list = &sge,
					     .num_sge = 1,
					     .opcode = IBV_WR_RDMA_WRITE,
					     .wr.rdma = { (uintptr_t)to->addr, to->rkey } };
	struct pollfd event = { .fd = loop->channel->fd, .events = POLLIN };
	struct ibv_wc completion;
	struct ibv_cq *cq;
	void *unused;

	for (uint32_t i = 0; i < AREA_SIZE / 4; i++)
		((uint32_t *)from->addr)[i] = ~i;
	if (!CALL(ibv_req_notify_cq, loop->cq, 0) ||
	    !CALL(ibv_post_send, loop->qp, &request, &bad) || !EXPECT(poll(&event, 1, 60000), 1) ||
	    !CALL(ibv_get_cq_event, loop->channel, &cq, &unused))
		return false;
	ibv_ack_cq_events(cq, 1);
	return EXPECT(ibv_poll_cq(cq, 1, &completion), 1) && EXPECT(completion.status, status) &&
	       EXPECT(memcmp(to->addr, from->addr, AREA_SIZE) == 0, status == IBV_WC_SUCCESS);
}

static bool step_write(void)
{
	struct loop loop;
	struct ibv_mr *from = connect_loop(&loop) ? new_area(&loop, 0) : NULL;
	struct ibv_mr *to = from ? new_area(&loop, 0) : NULL;

	return to && rdma_write(&loop, to, from, IBV_WC_SUCCESS);
}

#define WRITABLE (IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE)

static bool takes_data(struct loop *loop, struct ibv_mr *to, struct ibv_mr *from)
{
	memset(to->addr, 0, AREA_SIZE);
	return rdma_write(loop, to, from, IBV_WC_SUCCESS);
}

/* UMR can neither add nor take the right to bind windows, so each of these needs a new key. */
static bool step_rereg_access(void)
{
	enum {
		ACCESS = IBV_REREG_MR_CHANGE_ACCESS,
		TRANSLATION = IBV_REREG_MR_CHANGE_TRANSLATION
	};
	struct loop loop;
	struct ibv_mr *from = connect_loop(&loop) ? new_area(&loop, 0) : NULL;
	struct ibv_mr *other = from ? new_area(&loop, 0) : NULL;
	struct ibv_mr *to = other ? new_area(&loop, 0) : NULL, before;

	if (!to || !CALL(ibv_rereg_mr, to, ACCESS, NULL, NULL, 0, WRITABLE | IBV_ACCESS_MW_BIND) ||
	    !takes_data(&loop, to, from))
		return false;
	/* Nothing is mapped there. */
	if (!EXPECT(ibv_rereg_mr(to, TRANSLATION | ACCESS, NULL, (void *)4096, AREA_SIZE, WRITABLE),
		    IBV_REREG_MR_ERR_CMD) ||
	    !takes_data(&loop, to, from))
		return false;
	before = *to;
	return CALL(ibv_rereg_mr, to, TRANSLATION | ACCESS, NULL, other->addr, AREA_SIZE,
		    WRITABLE) &&
	       EXPECT(to->rkey != before.rkey, true) && takes_data(&loop, to, from) &&
	       CALL(ibv_rereg_mr, to, TRANSLATION, NULL, before.addr, AREA_SIZE, 0) &&
	       takes_data(&loop, to, from) && memset(before.addr, 0, AREA_SIZE) &&
	       rdma_write(&loop, &before, from, IBV_WC_REM_ACCESS_ERR);
}

/* It starts within one huge page, and ends in the next. */
static bool step_huge(void)
{
	const size_t page = 2 << 20;
	char *area = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE,
			  MAP_PRIVATE | MAP_ANONYMOUS | MAP_HUGETLB, -1, 0);
	struct loop loop;
	struct ibv_mr *from = connect_loop(&loop) ? new_area(&loop, 0) : NULL, *to;

	if (!from || !succeeded("mmap", area == MAP_FAILED ? -1 : 0))
		return false;
	to = MAKE(MR, ibv_reg_mr, loop.pd, area + page - 5 * 4096 - 100, AREA_SIZE, WRITABLE);
	return to && takes_data(&loop, to, from);
}

static struct ibv_mr *whole_process(struct loop *loop)
{
	return MAKE(MR, ibv_reg_mr, loop->pd, NULL, SIZE_MAX, WRITABLE | IBV_ACCESS_ON_DEMAND);
}

/* One key for all of the process's memory, whose parts come and go with their pages. */
static bool step_implicit(void)
{
	struct loop loop;
	struct ibv_mr *from = connect_loop(&loop) ? new_area(&loop, 0) : NULL, to;
	struct ibv_mr *all = from ? whole_process(&loop) : NULL;

	if (!all)
		return false;
	to = *all;
	for (int round = 0; round < 3; round++) {
		to.addr = mmap(NULL, AREA_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS,
			       -1, 0);
		if (!succeeded("mmap", to.addr == MAP_FAILED ? -1 : 0) ||
		    !rdma_write(&loop, &to, from, IBV_WC_SUCCESS) ||
		    (round < 2 && !CALL(munmap, to.addr, AREA_SIZE)))
			return false;
	}
	return true;
}

/* The process is gone by the time that the driver looks for the pages of this write. */
static bool step_implicit_exit(void)
{
	static char target[AREA_SIZE];
	struct loop loop;
	struct ibv_mr *from = connect_loop(&loop) ? new_area(&loop, 0) : NULL;
	struct ibv_mr *all = from ? whole_process(&loop) : NULL;
	struct ibv_send_wr *bad, request = { .num_sge = 1, .opcode = IBV_WR_RDMA_WRITE };
	struct ibv_sge sge;

	if (!all)
		return false;
	sge = whole(from);
	request.sg_list = &sge;
	request.wr.rdma.remote_addr = (uintptr_t)target;
	request.wr.rdma.rkey = all->rkey;
	_exit(ibv_post_send(loop.qp, &request, &bad));
}

/* Pages that were prefetched, one that was dropped, and some that the device must ask for. */
static bool step_odp(void)
{
	struct loop loop;
	struct ibv_mr *from = connect_loop(&loop) ? new_area(&loop, IBV_ACCESS_ON_DEMAND) : NULL;
	struct ibv_mr *to = from ? new_area(&loop, IBV_ACCESS_ON_DEMAND) : NULL;
	struct ibv_sge sge;
	void *first;

	if (!to)
		return false;
	sge = whole(to);
	first = (void *)(sge.addr & ~4095ULL);
	return CALL(ibv_advise_mr, loop.pd, IBV_ADVISE_MR_ADVICE_PREFETCH_WRITE,
		    IBV_ADVISE_MR_FLAG_FLUSH, &sge, 1) &&
	       rdma_write(&loop, to, from, IBV_WC_SUCCESS) &&
	       CALL(madvise, first, 4096, MADV_DONTNEED) &&
	       rdma_write(&loop, to, from, IBV_WC_SUCCESS) &&
	       CALL(madvise, first, 4096, MADV_DONTNEED) &&
	       CALL(mprotect, first, 4096, PROT_READ) &&
	       rdma_write(&loop, to, from, IBV_WC_REM_ACCESS_ERR);
}

/* Firmware commands straight from the process, through the driver's own ioctl methods. */
static bool step_devx(void)
{
	enum {
		ALLOC_TRANSPORT_DOMAIN = 0x816
	};
	uint32_t in[4] = { htobe32(ALLOC_TRANSPORT_DOMAIN << 16) }, out[4], eqn;
	static char memory[8192];
	struct mlx5dv_devx_umem *umem;
	struct mlx5dv_devx_obj *domain;
	bool ok;

	if (!CALL(mlx5dv_devx_query_eqn, context, 0, &eqn))
		return false;
	umem = mlx5dv_devx_umem_reg(context, memory, sizeof(memory), IBV_ACCESS_LOCAL_WRITE);
	if (!succeeded("mlx5dv_devx_umem_reg", umem ? 0 : -1))
		return false;
	domain = mlx5dv_devx_obj_create(context, in, sizeof(in), out, sizeof(out));
	ok = succeeded("mlx5dv_devx_obj_create", domain ? 0 : -1) && EXPECT(out[2] != 0, true);
	if (holding)
		return ok;
	ok &= !domain || CALL(mlx5dv_devx_obj_destroy, domain);
	return CALL(mlx5dv_devx_umem_dereg, umem) && ok;
}

/* The model reports an object that is left behind. */
static bool step_devx_answer(void)
{
	static char memory[8192];
	int error;

	forgery.object = MLX5_IB_OBJECT_DEVX_UMEM;
	forgery.answer = MLX5_IB_ATTR_DEVX_UMEM_REG_OUT_ID;
	error = mlx5dv_devx_umem_reg(context, memory, sizeof(memory), 0) ? 0 : errno;
	forgery.answer = 0;
	return EXPECT(forgery.made, 1) && EXPECT(error, EFAULT);
}

static struct ibv_dm *all_device_memory(void)
{
	struct ibv_device_attr_ex device;

	if (ibv_query_device_ex(context, NULL, &device))
		return NULL;
	return ibv_alloc_dm(context, &(struct ibv_alloc_dm_attr){ .length = device.max_dm_size });
}

/* Device memory is free again once no process has it mapped, and no sooner. */
static bool step_device_memory(void)
{
	struct ibv_dm *memory;
	pid_t child;
	bool ok;

	for (int round = 0; round < 3; round++) {
		memory = all_device_memory();
		if (!succeeded("ibv_alloc_dm", memory ? 0 : -1) || !CALL(ibv_free_dm, memory))
			return false;
	}
	memory = all_device_memory();
	if (!succeeded("ibv_alloc_dm", memory ? 0 : -1))
		return false;
	child = fork();
	if (!child)
		_exit(pause());
	if (!succeeded("fork", child < 0 ? -1 : 0))
		return false;
	ok = CALL(ibv_free_dm, memory) && EXPECT(all_device_memory() ? 0 : errno, ENOMEM);
	kill(child, SIGKILL);
	waitpid(child, NULL, 0);
	/* This one is left for the end of the context. */
	return succeeded("ibv_alloc_dm", all_device_memory() ? 0 : -1) && ok;
}

static int adjust_phase(int fd, long nanoseconds)
{
	struct timex request = { .modes = ADJ_OFFSET | ADJ_NANO, .offset = nanoseconds };

	return clock_adjtime(~(unsigned int)fd << 3 | 3, &request) < 0 ? errno : 0;
}

/* The model has no real-time clock, which the driver says of an offset that is in range. */
static bool step_phase(void)
{
	int fd = open("/dev/ptp0", O_RDWR);
	bool ok = succeeded("open", fd < 0 ? -1 : 0) &&
		  EXPECT(adjust_phase(fd, -32767), EOPNOTSUPP) &&
		  EXPECT(adjust_phase(fd, 32768), ERANGE) &&
		  EXPECT(adjust_phase(fd, -32768), ERANGE);

	close(fd);
	return ok;
}

/* Both come from pages that the driver maps into the process. */
static bool step_clock(void)
{
	struct ibv_values_ex first = { .comp_mask = IBV_VALUES_MASK_RAW_CLOCK }, second = first;
	struct mlx5dv_clock_info info;

	if (!CALL(ibv_query_rt_values_ex, context, &first) ||
	    !CALL(mlx5dv_get_clock_info, context, &info) ||
	    !CALL(ibv_query_rt_values_ex, context, &second))
		return false;
	SHOW(info.mult);
	SHOW(info.shift);
	return EXPECT(second.raw_clock.tv_nsec > first.raw_clock.tv_nsec, true);
}

static bool say_destination(struct ibv_pd *pd, const char *host)
{
	struct ibv_ah_attr address;
	struct mlx5dv_obj object = { .ah.out = &(struct mlx5dv_ah){} };
	const uint8_t *mac;

	if (!own_address(&address))
		return false;
	inet_pton(AF_INET6, host, address.grh.dgid.raw);
	object.ah.in = MAKE(AH, ibv_create_ah, pd, &address);
	if (!object.ah.in || !CALL(mlx5dv_init_obj, &object, MLX5DV_OBJ_AH))
		return false;
	mac = object.ah.out->av->rmac;
	say("%s is at %02x:%02x:%02x:%02x:%02x:%02x", host, mac[0], mac[1], mac[2], mac[3], mac[4],
	    mac[5]);
	return true;
}

/* The transport delivers a datagram whatever its MAC address is, so this shows the address. */
static bool step_destinations(void)
{
	struct ibv_pd *pd = MAKE(PD, ibv_alloc_pd, context);

	return pd && say_destination(pd, "::ffff:192.0.2.2") &&
	       say_destination(pd, "::ffff:239.129.2.3");
}

const struct step provider_steps[] = {
	{ "rate", step_rate },
	{ "dct", step_dct },
	{ "write", step_write },
	{ "odp", step_odp },
	{ "devx", step_devx },
	{ "clock", step_clock },
	{ "huge", step_huge },
	{ "implicit", step_implicit },
	{ "implicit_exit", step_implicit_exit },
	{ "rereg_access", step_rereg_access },
	{ "devx_answer", step_devx_answer },
	{ "device_memory", step_device_memory },
	{ "phase", step_phase },
	{ "destinations", step_destinations },
	{},
};
