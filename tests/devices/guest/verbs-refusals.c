// SPDX-License-Identifier: GPL-2.0-only
/* The steps that send bad requests. Each must be refused, and leave its objects working. */
#include <string.h>

#include "verbs.h"

/* @done is whether the verb succeeded, and errno says why not. */
static bool refused(const char *what, int number, bool done)
{
	if (done)
		say("%s %d failed: it was accepted", what, number);
	else
		say("%s %d: %s", what, number, strerror(errno));
	return !done;
}

static bool took(int error)
{
	if (error > 0)
		errno = error;
	return !error;
}

static struct ibv_pd *make_parts(struct ibv_qp_init_attr *init)
{
	struct ibv_pd *pd = MAKE(PD, ibv_alloc_pd, context);
	struct ibv_cq *cq = pd ? MAKE(CQ, ibv_create_cq, context, 128, NULL, NULL, 0) : NULL;

	*init = (struct ibv_qp_init_attr){
		.send_cq = cq, .recv_cq = cq, .cap = { 8, 8, 1, 1 }, .qp_type = IBV_QPT_RC
	};
	return cq ? pd : NULL;
}

static struct ibv_qp *forged_qp(struct ibv_pd *pd, struct ibv_qp_init_attr init, int type)
{
	struct ibv_qp *qp;

	forgery = (struct forgery){ .qp_type = type };
	qp = ibv_create_qp(pd, &init);
	forgery.qp_type = -1;
	return qp;
}

static bool is_for_users(int type)
{
	return type == IBV_QPT_RC || type == IBV_QPT_UC || type == IBV_QPT_UD ||
	       type == IBV_QPT_XRC_SEND || type == IBV_QPT_XRC_RECV || type == IBV_QPT_DRIVER;
}

/* For a user without privileges. Types 0 and 1 are the management QPs. */
bool step_bad_types(void)
{
	struct ibv_qp_init_attr init;
	struct ibv_pd *pd = make_parts(&init);
	unsigned int invalid = 0;
	bool ok = true;

	if (!pd)
		return false;
	for (int type = 0; type <= UINT8_MAX; type++) {
		struct ibv_qp *qp;

		if (is_for_users(type))
			continue;
		qp = forged_qp(pd, init, type);
		if (!qp && errno == EINVAL && forgery.made)
			invalid++;
		else
			ok &= refused("QP type", type, qp);
	}
	/* All but the raw packet type, which needs a privilege. */
	ok &= EXPECT(invalid, 249);
	return keep("the same request for RC", QP, forged_qp(pd, init, IBV_QPT_RC)) && ok;
}

bool step_bad_ports(void)
{
	const int mask = IBV_QP_STATE | IBV_QP_PORT | IBV_QP_PKEY_INDEX | IBV_QP_ACCESS_FLAGS;
	static const uint8_t ports[] = { 0, PORT + 1, 200, UINT8_MAX };
	struct ibv_qp_attr attr = { .qp_state = IBV_QPS_INIT };
	struct ibv_qp_init_attr init;
	struct ibv_pd *pd = make_parts(&init);
	struct ibv_qp *qp = pd ? MAKE(QP, ibv_create_qp, pd, &init) : NULL;
	struct ibv_port_attr port;
	struct ibv_ah_attr address;
	bool ok = true;

	if (!qp || !own_address(&address))
		return false;
	for (size_t i = 0; i < sizeof(ports); i++) {
		attr.port_num = address.port_num = ports[i];
		ok &= refused("query of port", ports[i],
			      took(ibv_query_port(context, ports[i], &port)));
		ok &= refused("QP on port", ports[i], took(ibv_modify_qp(qp, &attr, mask)));
		ok &= refused("AH on port", ports[i], ibv_create_ah(pd, &address));
	}
	attr.port_num = PORT;
	return CALL(ibv_modify_qp, qp, &attr, mask) && ok;
}

bool step_bad_sizes(void)
{
	struct ibv_qp_init_attr init, big;
	struct ibv_pd *pd = make_parts(&init);
	struct ibv_device_attr limits;
	static char memory[64];
	bool ok;

	if (!pd || !CALL(ibv_query_device, context, &limits))
		return false;
	ok = refused("CQ on vector", context->num_comp_vectors,
		     ibv_create_cq(context, 128, NULL, NULL, context->num_comp_vectors));
	ok &= refused("MR of length", -1, ibv_reg_mr(pd, memory, SIZE_MAX, IBV_ACCESS_LOCAL_WRITE));
	ok &= refused("MR with access", IBV_ACCESS_REMOTE_WRITE,
		      ibv_reg_mr(pd, memory, sizeof(memory), IBV_ACCESS_REMOTE_WRITE));
	if (limits.max_srq) {
		struct ibv_srq_init_attr srq = { .attr = { 8 * limits.max_srq_wr, 1 } };

		ok &= refused("SRQ of entries", srq.attr.max_wr, ibv_create_srq(pd, &srq));
		big = init;
		big.cap.max_recv_wr = 8 * limits.max_qp_wr;
		ok &= refused("QP of receives", big.cap.max_recv_wr, ibv_create_qp(pd, &big));
	}
	return MAKE(QP, ibv_create_qp, pd, &init) && ok;
}
