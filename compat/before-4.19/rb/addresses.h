/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_RB_ADDRESSES_H
#define RB_BEFORE_4_19_RB_ADDRESSES_H

/*
 * Addresses as 4.19 has them, with the source GID looked up for the driver. The drivers get these
 * structs in place of the core's, and they are converted wherever one passes between the two.
 */
#include <net/ip.h>
#include <net/ipv6.h>

#ifndef rb_core_dlid
typedef struct rdma_ah_attr rb_core_ah_attr;
#define rb_core_dlid(attr) ((attr)->ib.dlid)
#define rb_core_path_bits(attr) ((attr)->ib.src_path_bits)
#define rb_set_core_type(attr, kind) ((attr)->type = (kind))
#define rb_core_dmac(attr) ((attr)->roce.dmac)
#define rb_core_create_ah (rdma_create_ah)
#define rb_core_destroy_ah (rdma_destroy_ah)
#endif
typedef struct ib_qp_attr rb_core_qp_attr;
typedef struct ib_gid_attr rb_core_gid_attr;

struct rb_gid_attr {
	struct net_device *ndev;
	struct ib_device *device;
	union ib_gid gid;
	enum ib_gid_type gid_type;
	u16 index;
	u8 port_num;
};

struct rb_global_route {
	const struct rb_gid_attr *sgid_attr;
	union ib_gid dgid;
	u32 flow_label;
	u8 sgid_index, hop_limit, traffic_class;
};

struct rb_ah_attr {
	struct rb_global_route grh;
	enum rdma_ah_attr_type type;
	u8 sl, static_rate, port_num, ah_flags;
	struct {
		u16 dlid;
		u8 src_path_bits;
	} ib;
	struct {
		u8 dmac[ETH_ALEN];
	} roce;
};

/* clang-format off */
#define RB_ROUTE_MEMBERS(X) \
	X(grh.dgid) X(grh.flow_label) X(grh.sgid_index) X(grh.hop_limit) X(grh.traffic_class) \
	X(sl) X(static_rate) X(port_num) X(ah_flags)

#ifdef HAVE_IB_AH_TYPE
#define RB_QP_RATE(X) X(rate_limit)
#else
#define RB_QP_RATE(X)
#endif

#define RB_QP_MEMBERS(X) RB_QP_RATE(X) \
	X(qp_state) X(cur_qp_state) X(path_mtu) X(path_mig_state) X(qkey) X(rq_psn) X(sq_psn) \
	X(dest_qp_num) X(qp_access_flags) X(cap) X(pkey_index) X(alt_pkey_index) \
	X(en_sqd_async_notify) X(sq_draining) X(max_rd_atomic) X(max_dest_rd_atomic) \
	X(min_rnr_timer) X(port_num) X(timeout) X(retry_cnt) X(rnr_retry) X(alt_port_num) X(alt_timeout)

#define RB_AS_IN_CORE(member) typeof(((rb_core_qp_attr *)0)->member) member;
#define RB_COPY(member) to->member = from->member;

struct rb_qp_attr {
	struct rb_ah_attr ah_attr, alt_ah_attr;
	RB_QP_MEMBERS(RB_AS_IN_CORE)
};
/* clang-format on */

static inline enum rdma_ah_attr_type rb_ah_find_type(struct ib_device *ibdev, u8 port)
{
	return rdma_port_get_link_layer(ibdev, port) == IB_LINK_LAYER_ETHERNET ?
		       RDMA_AH_ATTR_TYPE_ROCE :
		       RDMA_AH_ATTR_TYPE_IB;
}

/* The caller puts the netdev, also after an error. */
static inline int rb_get_gid_attr(struct rb_gid_attr *to, struct ib_device *ibdev, u8 port,
				  int index)
{
	rb_core_gid_attr found = {};
	int err;

	*to = (struct rb_gid_attr){ .device = ibdev, .index = index, .port_num = port };
	err = ib_get_cached_gid(ibdev, port, index, &to->gid, &found);
	if (err)
		return err;
	to->ndev = found.ndev;
	to->gid_type = rb_member(&found, gid_type);
	return 0;
}

static inline union ib_gid rb_cached_gid(struct ib_device *ibdev, u8 port, int index)
{
	union ib_gid gid = {};

	ib_get_cached_gid(ibdev, port, index, &gid, NULL);
	return gid;
}
#define rb_ah_sgid(ah, port, index) rb_cached_gid((ah)->device, port, index)
#define rdma_is_zero_gid(gid) (!memchr_inv(gid, 0, sizeof(union ib_gid)))

/* "source" must be empty. The caller puts its netdev, also after an error. */
static inline int rb_ah_attr_from_core(struct rb_ah_attr *to, struct rb_gid_attr *source,
				       struct ib_device *ibdev, const rb_core_ah_attr *from)
{
	struct in6_addr *dgid = (struct in6_addr *)&to->grh.dgid;

	if (!rdma_is_port_valid(ibdev, from->port_num))
		return -EINVAL;
	*to = (struct rb_ah_attr){ .type = rb_ah_find_type(ibdev, from->port_num) };
	RB_ROUTE_MEMBERS(RB_COPY);
	if (to->type == RDMA_AH_ATTR_TYPE_IB) {
		to->ib.dlid = rb_core_dlid(from);
		to->ib.src_path_bits = rb_core_path_bits(from);
	} else if (!(to->ah_flags & IB_AH_GRH)) {
		return -EINVAL;
	} else if (ipv6_addr_v4mapped(dgid) && ipv4_is_multicast(dgid->s6_addr32[3])) {
		ip_eth_mc_map(dgid->s6_addr32[3], to->roce.dmac);
	} else if (rdma_is_multicast_addr(dgid)) {
		rdma_get_mcast_mac(dgid, to->roce.dmac);
	} else {
		const u8 *dmac = rb_core_dmac(from);

		if (!dmac)
			return -EINVAL;
		memcpy(to->roce.dmac, dmac, ETH_ALEN);
	}
	if (!(to->ah_flags & IB_AH_GRH))
		return 0;
	to->grh.sgid_attr = source;
	return rb_get_gid_attr(source, ibdev, to->port_num, to->grh.sgid_index);
}

static inline void rb_ah_attr_to_core(rb_core_ah_attr *to, const struct rb_ah_attr *from)
{
	u8 *dmac;

	memset(to, 0, sizeof(*to));
	RB_ROUTE_MEMBERS(RB_COPY);
	rb_set_core_type(to, from->type);
	if (from->type == RDMA_AH_ATTR_TYPE_IB) {
		rb_core_dlid(to) = from->ib.dlid;
		rb_core_path_bits(to) = from->ib.src_path_bits;
	} else if ((dmac = rb_core_dmac(to))) {
		memcpy(dmac, from->roce.dmac, ETH_ALEN);
	}
}

static inline void rb_qp_attr_to_core(rb_core_qp_attr *to, const struct rb_qp_attr *from)
{
	RB_QP_MEMBERS(RB_COPY);
	rb_ah_attr_to_core(&to->ah_attr, &from->ah_attr);
	rb_ah_attr_to_core(&to->alt_ah_attr, &from->alt_ah_attr);
}

static inline struct ib_ah *rb_create_ah(struct ib_pd *pd, const struct rb_ah_attr *attr)
{
	rb_core_ah_attr core;

	rb_ah_attr_to_core(&core, attr);
	return rb_core_create_ah(pd, &core);
}

/* Not inline, since it also copies the members that a caller has not set, and the mask leaves out. */
static noinline __maybe_unused int rb_modify_qp(struct ib_qp *qp, const struct rb_qp_attr *attr,
						int mask)
{
	rb_core_qp_attr core = {};

	rb_qp_attr_to_core(&core, attr);
	return ib_modify_qp(qp, &core, mask);
}

#define ib_gid_attr rb_gid_attr
#define ib_global_route rb_global_route
#define ib_qp_attr rb_qp_attr
#define rdma_ah_attr rb_ah_attr

#define ib_modify_qp rb_modify_qp
#define ib_query_qp(qp, attr, mask, init) \
	rb_slots((qp)->device)->query_qp((qp)->real_qp, attr, mask, init)
#define rdma_create_ah(pd, attr, flags) rb_create_ah(pd, attr)
#define rdma_destroy_ah(ah, flags) rb_core_destroy_ah(ah)
#define rdma_query_ah(ah, attr) rb_slots((ah)->device)->query_ah(ah, attr)
#define rdma_ah_find_type rb_ah_find_type

static inline void rb_ah_set_grh(struct rb_ah_attr *attr, const union ib_gid *dgid, u32 flow_label,
				 u8 sgid_index, u8 hop_limit, u8 traffic_class)
{
	attr->ah_flags = IB_AH_GRH;
	attr->grh = (struct rb_global_route){ NULL,	  dgid ? *dgid : attr->grh.dgid,
					      flow_label, sgid_index,
					      hop_limit,  traffic_class };
}

/* A RoCE address has no LID and no path bits, whatever is put there. */
#define rb_if_ib(attr, value) ((attr)->type == RDMA_AH_ATTR_TYPE_IB ? (value) : 0)

#define rdma_ah_get_ah_flags(attr) ((attr)->ah_flags)
#define rdma_ah_get_dlid(attr) rb_if_ib(attr, (attr)->ib.dlid)
#define rdma_ah_get_path_bits(attr) rb_if_ib(attr, (attr)->ib.src_path_bits)
#define rdma_ah_get_port_num(attr) ((attr)->port_num)
#define rdma_ah_get_sl(attr) ((attr)->sl)
#define rdma_ah_get_static_rate(attr) ((attr)->static_rate)
#define rdma_ah_read_grh(attr) (&(attr)->grh)
#define rdma_ah_retrieve_dmac(attr) \
	((attr)->type == RDMA_AH_ATTR_TYPE_ROCE ? (attr)->roce.dmac : NULL)
#define rdma_ah_retrieve_grh(attr) (&(attr)->grh)
#define rdma_ah_set_dgid_raw(attr, gid) memcpy(&(attr)->grh.dgid, gid, sizeof(union ib_gid))
#define rdma_ah_set_dlid(attr, lid) ((attr)->ib.dlid = (lid))
#define rdma_ah_set_grh rb_ah_set_grh
#define rdma_ah_set_path_bits(attr, bits) ((attr)->ib.src_path_bits = (bits))
#define rdma_ah_set_port_num(attr, port) ((attr)->port_num = (port))
#define rdma_ah_set_sl(attr, level) ((attr)->sl = (level))
#define rdma_ah_set_static_rate(attr, rate) ((attr)->static_rate = (rate))

#endif
