# Hands each use of a member that a kernel before 4.19 lacks to rb/member.h, or to a macro of its own
# where that is not enough. In sed, because spatch cannot parse the initializer of an unnamed union.
#
# providers: mana mlx4
# covers: \bn?dev->(dev_port|gso_partial_features)\b|skb->csum_level|ivf->(m(ax|in)_tx_rate|linkstate|vlan_proto)
# covers: \bprops->(max_(send|recv)_sge|ip_gids|\w+_caps|max_wq_type_rq|hca_core_clock|timestamp_mask)\b
# covers: (init_attr|qp)(->|\.)rwq_ind_tbl|init_attr->ext\.cq|\bwc->(smac|vlan_id|wr_cqe)
# covers: ud_header\.(ip4|udp)|->pd->local_dma_lkey|\bah->type = ah_attr|= ibah->type;|mr->ibmr\.page_size =

s/\b(n?dev)->(dev_port|gso_partial_features)\b/rb_member(\1, \2)/g
s/\b(skb)->(csum_level)\b/rb_member(\1, \2)/g
s/\b(ivf)->(max_tx_rate|min_tx_rate|linkstate|vlan_proto)\b/rb_member(\1, \2)/g

s/\b(props)->(max_send_sge|max_recv_sge|ip_gids|cq_caps|rss_caps|max_wq_type_rq|raw_packet_caps|hca_core_clock|timestamp_mask)\b/rb_member(\1, \2)/g
s/\b(init_attr|ibqp|qp)->(rwq_ind_tbl)\b/rb_member(\1, \2)/g
s/\b(qp->ibqp)\.(rwq_ind_tbl)\b/rb_member(\&\1, \2)/g
s/\b(device)->(attrs)\.rss_caps/rb_member(\1, \2).rss_caps/g
/^struct ib_wq \*mlx4_ib_create_wq/,/^}/s/\b(init_attr)->(create_flags)\b/rb_member(\1, \2)/
s/\b(init_attr->ext)\.(cq)\b/rb_member(\&\1, \2)/g
s/\b(wc)->(smac|vlan_id|wr_cqe)\b/rb_member(\1, \2)/g
s/\b(sqp->ud_header)\.(ip4|udp)\b/rb_member(\&\1, \2)/g
s/\b(\w+->pd)->local_dma_lkey\b/rb_local_dma_lkey(\1)/g

# An address's type and its source.
s/\b(ah)->(type) = ah_attr/rb_member(\1, \2) = ah_attr/
s/\b(ah\.ibah)\.(type) =/rb_member(\&\1, \2) =/
s/= ibah->type;/= rb_ah_type(ibah, port_num);/
s/\bah->ibah\.sgid_attr->gid\b/rb_ah_sgid(\&ah->ibah, qp->port, ah->av.ib.gid_index)/

# Fast registration.
s/\b(mr->ibmr)\.(page_size) =/rb_member(\&\1, \2) =/
/^\tfseg->/s/\bmr->ibmr\.(iova|length|page_size)\b/rb_registered(wr, \&mr->ibmr, \1)/

# Draining.
s/\{ \.wr_cqe\s*= ([^,]*), \}/RB_WR_CQE(\1)/
s/\b(rwr)\.(wr_cqe)\b/rb_member(\&\1, \2)/
s/\b(cq)->(poll_ctx)\b/rb_member(\1, \2)/g
s/cancel_work_sync\(&cq->work\)/cancel_work_sync(\&rb_member(cq, work))/
