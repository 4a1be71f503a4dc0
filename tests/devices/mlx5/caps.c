// SPDX-License-Identifier: GPL-2.0-only
/* What the function advertises. The limits are small, to make a probe cheap. */
#include "hca.h"

enum {
	CAP_GENERAL = 0,
	CAP_ETHERNET = 1,
	CAP_ODP = 2,
	CAP_ATOMIC = 3,
	CAP_ROCE = 4,
	CAP_IPOIB_ENHANCED = 6,
	CAP_FLOW_TABLE = 7,
	CAP_ESWITCH_FLOW_TABLE = 8,
	CAP_DEVICE_MEMORY = 15,
};

#define GENERAL(member, value) SET(cmd_hca_cap, caps, member, value)

static void fill_limits(u8 *caps)
{
	GENERAL(num_ports, 1);
	GENERAL(log_pg_sz, 12);
	GENERAL(log_max_msg, 30);
	GENERAL(log_max_eq, LOG_EQS);
	GENERAL(log_max_eq_sz, LOG_QUEUE_SIZE);
	GENERAL(log_max_cq, LOG_OBJECTS);
	GENERAL(log_max_cq_sz, LOG_CQ_SIZE);
	GENERAL(log_max_qp, LOG_QPS);
	GENERAL(log_max_qp_sz, LOG_QUEUE_SIZE);
	GENERAL(log_max_srq, LOG_OBJECTS);
	GENERAL(log_max_srq_sz, LOG_QUEUE_SIZE);
	GENERAL(log_max_wq_sz, LOG_QUEUE_SIZE);
	GENERAL(log_max_mkey, LOG_MKEYS);
	GENERAL(log_max_mrw_sz, 64);
	GENERAL(log_max_klm_list_size, 16);
	GENERAL(max_indirection, MAX_INDIRECTION);
	GENERAL(log_max_pd, LOG_OBJECTS);
	GENERAL(log_max_xrcd, LOG_OBJECTS);
	GENERAL(log_max_transport_domain, LOG_OBJECTS);
	GENERAL(log_max_rq, LOG_OBJECTS);
	GENERAL(log_max_sq, LOG_OBJECTS);
	GENERAL(log_max_rmp, LOG_OBJECTS);
	GENERAL(log_max_tir, LOG_OBJECTS);
	GENERAL(log_max_tis, LOG_OBJECTS);
	GENERAL(log_max_rqt, LOG_OBJECTS);
	GENERAL(log_max_rqt_size, LOG_RQT_SIZE);
	GENERAL(log_max_mcg, 8);
	GENERAL(max_qp_mcg, 16);
	GENERAL(log_max_ra_req_qp, 4);
	GENERAL(log_max_ra_res_qp, 4);
	GENERAL(log_max_ra_req_dc, 4);
	GENERAL(log_max_ra_res_dc, 4);
	GENERAL(max_wqe_sz_sq, 1024);
	GENERAL(max_wqe_sz_sq_dc, 1024);
	GENERAL(max_wqe_sz_rq, 1 << LOG_MAX_RECEIVE_WQE);
	GENERAL(max_qp_cnt, 1 << LOG_COUNTERS);
	GENERAL(max_flow_counter_15_0, 1 << LOG_OBJECTS);
	GENERAL(log_max_vlan_list, 4);
	GENERAL(log_max_current_uc_list, 4);
	GENERAL(log_max_current_mc_list, 6);
	GENERAL(log_max_l2_table, 6);
	GENERAL(log_bf_reg_size, 9);
	GENERAL(local_ca_ack_delay, 16);
	GENERAL(device_frequency_khz, CLOCK_KHZ);
	GENERAL(device_frequency_mhz, CLOCK_KHZ / 1000);
}

static void fill_general(const struct hca *hca, u8 *caps)
{
	fill_limits(caps);
	GENERAL(port_type, hca->ib ? MLX5_CAP_PORT_TYPE_IB : MLX5_CAP_PORT_TYPE_ETH);
	GENERAL(eth_net_offloads, !hca->ib);
	GENERAL(roce, !hca->ib);
	GENERAL(nic_flow_table, !hca->ib);
	GENERAL(disable_local_lb_uc, !hca->ib);
	GENERAL(disable_local_lb_mc, !hca->ib);
	GENERAL(ib_virt, hca->ib);
	GENERAL(ipoib_enhanced_offloads, hca->ib);
	GENERAL(vport_group_manager, !hca->vf);
	GENERAL(eswitch_manager, !hca->vf && !hca->ib);

	GENERAL(rc, 1);
	GENERAL(uc, 1);
	GENERAL(ud, 1);
	GENERAL(xrc, 1);
	GENERAL(dct, 1);
	GENERAL(atomic, 1);
	GENERAL(pg, 1);
	GENERAL(imaicl, 1);
	GENERAL(bf, 1);
	GENERAL(stat_rate_support, 0xffff);
	GENERAL(cqe_version, 1);
	GENERAL(cq_resize, 1);
	GENERAL(cq_moderation, 1);
	GENERAL(cq_period_mode_modify, 1);
	GENERAL(vport_counters, 1);
	GENERAL(out_of_seq_cnt, 1);
	GENERAL(retransmission_q_counters, 1);
	GENERAL(modify_rq_counter_set_id, 1);
	GENERAL(umr_ptr_rlky, 1);
	GENERAL(umr_extended_translation_offset, 1);
	GENERAL(terminate_scatter_list_mkey, 1);
	GENERAL(driver_version, 1);

	GENERAL(lag_master, hca->dual);
	GENERAL(num_lag_ports, hca->dual ? 2 : 0);
	GENERAL(device_memory, hca->memic);
	GENERAL(fixed_buffer_size, hca->implicit);
	GENERAL(null_mkey, hca->implicit);
	if (hca->subfunctions) {
		GENERAL(sf, 1);
		GENERAL(vhca_state, 1);
		GENERAL(max_num_sf, 1);
		GENERAL(sf_base_id, SUBFUNCTION_ID);
		GENERAL(log_min_sf_size, LOG_UARS + 1);
	}
	if (hca->meters)
		GENERAL(general_obj_types, 1ULL << MLX5_GENERAL_OBJECT_TYPES_FLOW_METER_ASO);
	if (hca->meters || hca->tracking)
		GENERAL(log_max_flow_counter_bulk, LOG_OBJECTS);

	if (hca->chip < 5)
		return;
	GENERAL(striding_rq, 1);
	GENERAL(ext_stride_num_range, 1);
	GENERAL(log_max_uctx, LOG_OBJECTS);
	GENERAL(log_max_umem, LOG_OBJECTS);
}

#define OFFLOAD(member, value) SET(per_protocol_networking_offload_caps, caps, member, value)

static void fill_offloads(const struct hca *hca, u8 *caps)
{
	enum {
		INLINE_L2 = 0,
		INLINE_NOT_REQUIRED = 2
	};

	OFFLOAD(csum_cap, 1);
	OFFLOAD(cqe_checksum_full, 1);
	OFFLOAD(vlan_cap, 1);
	OFFLOAD(max_lso_cap, 18);
	OFFLOAD(rss_ind_tbl_cap, LOG_RQT_SIZE);
	OFFLOAD(self_lb_en_modifiable, 1);
	OFFLOAD(tunnel_stateless_vxlan, hca->vxlan);
	OFFLOAD(reg_umr_sq, hca->chip >= 5);
	OFFLOAD(enhanced_multi_pkt_send_wqe, hca->chip >= 5);
	OFFLOAD(wqe_inline_mode, hca->chip >= 5 ? INLINE_NOT_REQUIRED : INLINE_L2);
}

#define TABLE(member, value) SET(flow_table_prop_layout, caps, member, value)

static void fill_flow_table(u8 *caps)
{
	TABLE(ft_support, 1);
	TABLE(flow_counter, 1);
	TABLE(flow_modify_en, 1);
	TABLE(modify_root, 1);
	TABLE(identified_miss_table_mode, 1);
	TABLE(flow_table_modify, 1);
	TABLE(table_miss_action_domain, 1);
	TABLE(log_max_ft_size, LOG_FLOW_TABLE_SIZE);
	TABLE(log_max_ft_num, LOG_OBJECTS);
	TABLE(log_max_flow, LOG_FLOW_TABLE_SIZE);
	TABLE(log_max_destination, 4);
	TABLE(max_ft_level, 255);
	TABLE(ft_field_support.outer_ip_version, 1);
}

/* A policer takes several tables, between which a frame's registers tell where it stands. */
static void fill_switch_table(const struct hca *hca, u8 *caps)
{
	fill_flow_table(caps);
	if (!hca->meters && !hca->tracking)
		return;
	TABLE(ignore_flow_level, 1);
	TABLE(max_modify_header_actions, MAX_REWRITES);
	TABLE(execute_aso, hca->meters);
	/* Without these the baseline puts no filter into the switch. */
	TABLE(push_vlan, 1);
	TABLE(pop_vlan, 1);
}

#define PAGING(member) SET(odp_cap, caps, transport_page_fault_scheme_cap.member, 1)

void caps_fill(const struct hca *hca, unsigned int type, u8 *caps)
{
	memset(caps, 0, CAP_SIZE);
	switch (type) {
	case CAP_GENERAL:
		fill_general(hca, caps);
		break;
	case CAP_ETHERNET:
	case CAP_IPOIB_ENHANCED:
		fill_offloads(hca, caps);
		break;
	case CAP_ODP:
		PAGING(rc_odp_caps.send);
		PAGING(rc_odp_caps.receive);
		PAGING(rc_odp_caps.write);
		PAGING(rc_odp_caps.read);
		PAGING(rc_odp_caps.atomic);
		PAGING(ud_odp_caps.send);
		break;
	case CAP_ATOMIC:
		SET(atomic_caps, caps, supported_atomic_req_8B_endianness_mode_1, 1);
		SET(atomic_caps, caps, atomic_operations, 3);
		SET(atomic_caps, caps, atomic_size_qp, 8);
		SET(atomic_caps, caps, atomic_size_dc, 8);
		break;
	case CAP_ROCE:
		/* Versions 1 and 2, over GRH, IPv4 and IPv6. */
		SET(roce_cap, caps, roce_version, 5);
		SET(roce_cap, caps, l3_type, 7);
		SET(roce_cap, caps, r_roce_dest_udp_port, 4791);
		SET(roce_cap, caps, r_roce_min_src_udp_port, 0xc000);
		SET(roce_cap, caps, r_roce_max_src_udp_port, 0xffff);
		SET(roce_cap, caps, roce_address_table_size, ROCE_ADDRESSES);
		break;
	case CAP_FLOW_TABLE:
		fill_flow_table(AT(flow_table_nic_cap, caps, flow_table_properties_nic_receive));
		fill_flow_table(
			AT(flow_table_nic_cap, caps, flow_table_properties_nic_receive_rdma));
		/* The function's tables tag a frame that has missed in the switch. */
		SET(flow_table_nic_cap, caps,
		    flow_table_properties_nic_receive.max_modify_header_actions,
		    hca->tracking ? MAX_REWRITES : 0);
		break;
	case CAP_ESWITCH_FLOW_TABLE:
		fill_switch_table(
			hca, AT(flow_table_eswitch_cap, caps, flow_table_properties_nic_esw_fdb));
		SET(flow_table_eswitch_cap, caps, fdb_modify_header_fwd_to_table, hca->tracking);
		SET(flow_table_eswitch_cap, caps, fdb_to_vport_reg_c_id,
		    hca->tracking ? MLX5_FDB_TO_VPORT_REG_C_0 | MLX5_FDB_TO_VPORT_REG_C_1 : 0);
		break;
	case CAP_DEVICE_MEMORY:
		SET(device_mem_cap, caps, memic, 1);
		SET(device_mem_cap, caps, memic_bar_start_addr, MEMIC_START);
		SET(device_mem_cap, caps, memic_bar_size, MEMIC_SIZE);
		SET(device_mem_cap, caps, max_memic_size, MEMIC_SIZE);
		break;
	}
}
