// SPDX-License-Identifier: GPL-2.0-only
/* sparse looks into an inline function or a macro only where it is used. */

static int my_create_cq(struct ib_cq *cq, const struct ib_cq_init_attr *attr,
			struct uverbs_attr_bundle *attrs)
{
	return !attrs;
}
RB_DEFINE_CREATE_CQ(my_create_cq);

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
	return n + rb_tunnel_flag_test(IP_TUNNEL_KEY_BIT, flags) +
	       rb_create_cq(my_create_cq)(p, p, p) + rb_rxfh(get_rxfh)(dev, p, p, p) +
	       rb_rxfh(set_rxfh)(dev, p, p, 0) + !ib_device_get_netdev(p, 1) +
	       ib_umem_check_rereg(p, 0, 0) + irq_cpu_rmap_add(p, 1) + irq_cpu_rmap_remove(p, 1) +
	       adjust_by_scaled_ppm(1, -1) + rb_register_netdev(dev) +
	       rb_xdp_do_redirect_fragments(dev, p, p) + !devlink_alloc(p, 0, p) +
	       flow_rule_is_supp_control_flags(0, 1, p) + flow_rule_has_enc_control_flags(1, p);
}

static __le64 __used wrong_on_purpose(u64 value)
{
	return value;
}
