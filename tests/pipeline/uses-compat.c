// SPDX-License-Identifier: GPL-2.0-only
/* sparse looks into an inline function or a macro only where it is used. */

static int my_create_cq(struct ib_cq *cq, const struct ib_cq_init_attr *attr,
			struct uverbs_attr_bundle *attrs)
{
	return !attrs;
}

int my_create_qp(struct ib_qp *qp, struct ib_qp_init_attr *attr, struct ib_udata *udata);
int my_destroy_qp(struct ib_qp *qp, struct ib_udata *udata);
int my_query_pkey(struct ib_device *ibdev, u32 port, u16 index, u16 *pkey);
struct rdma_hw_stats *my_port_stats(struct ib_device *ibdev, u32 port);
int my_dereg(struct ib_mr *mr, struct ib_udata *udata);
struct ib_mr *my_rereg(struct ib_mr *mr, int flags, u64 start, u64 length, u64 iova, int access,
		       struct ib_pd *pd, struct ib_udata *udata);

struct my_qp {
	struct ib_qp core;
};

RB_ADAPT(verbs, create_cq, my_create_cq);
RB_ADAPT(verbs, create_qp, my_create_qp);
RB_ADAPT(verbs, destroy_qp, my_destroy_qp);
RB_ADAPT(verbs, query_pkey, my_query_pkey);
RB_ADAPT(verbs, alloc_hw_port_stats, my_port_stats);
RB_ADAPT(verbs, dereg_mr, my_dereg);
RB_ADAPT(verbs, rereg_user_mr, my_rereg);
RB_ADAPT_SIZE(ib_qp, my_qp, core);
/* clang-format off */
static const struct ib_device_ops verbs __used = {
	RB_OP(verbs, create_cq, my_create_cq)
	RB_OP(verbs, create_qp, my_create_qp)
	RB_OP(verbs, destroy_qp, my_destroy_qp)
	RB_OP(verbs, query_pkey, my_query_pkey)
	RB_OP(verbs, alloc_hw_port_stats, my_port_stats)
	RB_OP(verbs, dereg_mr, my_dereg)
	RB_OP(verbs, rereg_user_mr, my_rereg)
	RB_OBJ_SIZE(ib_qp, my_qp, core)
};
/* clang-format on */

static int get_rxfh(struct net_device *dev, struct ethtool_rxfh_param *rxfh)
{
	return rxfh->rss_context;
}
RB_DEFINE_GET_RXFH(get_rxfh);

static int set_rxfh(struct net_device *dev, struct ethtool_rxfh_param *rxfh,
		    struct netlink_ext_ack *extack)
{
	NL_SET_ERR_MSG_FMT(extack, "%u", rxfh->hfunc);
	return 0;
}
RB_DEFINE_SET_RXFH(set_rxfh);

static int __used use_all(struct net_device *dev, void *p)
{
	IP_TUNNEL_DECLARE_FLAGS(flags) = {};
	const struct cpumask *mask;
	int n = 0;

	rb_tunnel_flag_set(IP_TUNNEL_KEY_BIT, flags);
	for_each_numa_hop_mask(mask, 0)
		n += cpumask_weight_andnot(mask, p);
	vm_flags_clear(p, VM_MAYWRITE);
	skb_frag_fill_page_desc(p, p, 0, 1);
	ethtool_puts(p, "name");
	vxlan_build_gbp_hdr(p, p);
	rb_set_netns_immutable(dev, dev->features, true);
	rb_unregister_netdev(dev);
	return n + rb_tunnel_flag_test(IP_TUNNEL_KEY_BIT, flags) + rb_rxfh(get_rxfh)(dev, p, p, p) +
	       rb_rxfh(set_rxfh)(dev, p, p, 0) + !ib_device_get_netdev(p, 1) +
	       ib_umem_check_rereg(p, 0, 0) + irq_cpu_rmap_add(p, 1) + irq_cpu_rmap_remove(p, 1) +
	       adjust_by_scaled_ppm(1, -1) + rb_register_netdev(dev) +
	       rb_xdp_do_redirect_fragments(dev, p, p) + !devlink_alloc(p, 0, p) +
	       flow_rule_is_supp_control_flags(0, 1, p) + flow_rule_has_enc_control_flags(1, p);
}

static int __used use_older(struct net_device *dev, void *p)
{
	struct devlink *devlink = p;

	devlink_register(devlink);
	devlink_unregister(devlink);
	netif_carrier_event(dev);
	netdev_put(dev, p);
	xdp_prepare_buff(p, p, 0, 1, true);
	xdp_update_skb_shared_info(p, 1, rb_xdp_frags_size(rb_xdp_begin_frags(p)), 1, false);
	page_pool_put_unrefed_page(p, p, -1, true);
	ib_init_query_mad(p);
	return rb_devl_locked(devlink, pci_iov_vf_id(p)) + bitmap_weight_and(p, p, 1) +
	       !rdma_alloc_hw_stats_struct(p, 1, 0) + ib_register_device(p, "name", p) +
	       ib_umem_find_best_pgoff((struct ib_umem *)p, PAGE_SIZE, 0);
}

static __le64 __used wrong_on_purpose(u64 value)
{
	return value;
}
