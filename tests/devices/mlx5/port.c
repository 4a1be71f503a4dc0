// SPDX-License-Identifier: GPL-2.0-only
/* The port: its registers, its virtual port in both link types, and its addresses. */
#include "hca.h"

#define MAC 0x020000000005ULL
#define GUID 0x020000fffe000005ULL

enum {
	REGISTER_PMTU = 0x5003,
	REGISTER_PTYS = 0x5004,
	REGISTER_PAOS = 0x5006,
	REGISTER_PFCC = 0x5007,
	REGISTER_PPCNT = 0x5008,
	REGISTER_PVLC = 0x500f,
	REGISTER_NODE_DESCRIPTION = 0x6001,
	REGISTER_HOST_ENDIANNESS = 0x7004,

	PORT_UP = 1,
	PORT_DOWN = 2,
	IB_MTU = 4096,
	ROCE_V2 = 2,
};

struct address {
	struct model_object object;
	u8 gid[16];
	bool udp;
};

static const struct model_kind address_kind = { .name = "roce_address",
						.size = sizeof(struct address) };
static const struct model_kind l2_kind = { .name = "l2_entry" };
static const struct model_kind vxlan_kind = { .name = "vxlan_port" };

void port_reset(struct hca *hca)
{
	struct port *port = &hca->port;

	*port = (struct port){ .admin_status = PORT_UP,
			       .mtu = hca->ib ? IB_MTU : 1522,
			       .description = "mlx5 model" };
	stq_be_p(AT(nic_vport_context, port->vport, permanent_address),
		 MAC + PCI_FUNC(hca->model.pci.devfn));
	SET(nic_vport_context, port->vport, system_image_guid, GUID);
	SET(nic_vport_context, port->vport, node_guid, GUID);
	SET(nic_vport_context, port->vport, port_guid, GUID);
}

void port_set_link(struct hca *hca, bool up)
{
	enum {
		BECAME_DOWN = 1,
		BECAME_ACTIVE = 4
	};

	hca->port.link_down = !up;
	event_post(hca, EVENT_PORT_CHANGE, up ? BECAME_ACTIVE : BECAME_DOWN,
		   (uint32_t[EVENT_WORDS]){ [2] = 1 << 28 });
}

static void read_speeds(u8 *data)
{
	enum {
		ETHERNET_100G_CR4 = 1 << 20,
		IB_4X = 1 << 2,
		IB_EDR = 1 << 5
	};

	SET(ptys_reg, data, eth_proto_capability, ETHERNET_100G_CR4);
	SET(ptys_reg, data, eth_proto_admin, ETHERNET_100G_CR4);
	SET(ptys_reg, data, eth_proto_oper, ETHERNET_100G_CR4);
	SET(ptys_reg, data, ib_link_width_oper, IB_4X);
	SET(ptys_reg, data, ib_proto_oper, IB_EDR);
}

static void access_register(struct call *call)
{
	unsigned int id = GET(access_register_in, call->in, register_id);
	bool write = !GET(access_register_in, call->in, op_mod);
	u8 *data = AT(access_register_out, call->out, register_data);
	size_t size = MIN(call->in_size, call->out_size) - SIZE(access_register_in);
	struct port *port = &call->hca->port;

	memcpy(data, AT(access_register_in, call->in, register_data), size);
	model_detail(call->model, "%s=0x%x", write ? "write" : "read", id);
	call_detail(call, "data", data, size);
	switch (id) {
	case REGISTER_PMTU:
		REQUIRE(call, GET(pmtu_reg, data, admin_mtu) <= MAX_MTU);
		if (write && !call->status)
			port->mtu = GET(pmtu_reg, data, admin_mtu);
		SET(pmtu_reg, data, max_mtu, call->hca->ib ? IB_MTU : MAX_MTU);
		SET(pmtu_reg, data, admin_mtu, port->mtu);
		SET(pmtu_reg, data, oper_mtu, port->mtu);
		break;
	case REGISTER_PTYS:
		read_speeds(data);
		break;
	case REGISTER_PAOS:
		if (write)
			port->admin_status = GET(paos_reg, data, admin_status);
		SET(paos_reg, data, admin_status, port->admin_status);
		SET(paos_reg, data, oper_status, port->link_down ? PORT_DOWN : port->admin_status);
		break;
	case REGISTER_PFCC:
		memcpy(write ? port->pause : data, write ? data : port->pause, sizeof(port->pause));
		break;
	case REGISTER_PVLC:
		SET(pvlc_reg, data, vl_hw_cap, 4);
		break;
	case REGISTER_NODE_DESCRIPTION:
		memcpy(write ? port->description : data, write ? data : port->description,
		       sizeof(port->description));
		break;
	case REGISTER_HOST_ENDIANNESS:
		REQUIRE(call, !call->hca->vf);
		break;
	case REGISTER_PPCNT:
		break;
	default:
		call_refuse(call, STATUS_BAD_PARAMETER, "no register 0x%x", id);
	}
}

static bool is_counter_register(const u8 *in)
{
	return GET(access_register_in, in, register_id) == REGISTER_PPCNT;
}

static void query_state(struct call *call)
{
	SET(query_vport_state_out, call->out, state, !call->hca->port.link_down);
}

static void query_counters(struct call *call)
{
	const struct port *port = &call->hca->port;

	SET(query_vport_counter_out, call->out, received_eth_unicast.packets,
	    port->received.packets);
	SET(query_vport_counter_out, call->out, received_eth_unicast.octets, port->received.bytes);
	SET(query_vport_counter_out, call->out, transmitted_eth_unicast.packets,
	    port->sent.packets);
	SET(query_vport_counter_out, call->out, transmitted_eth_unicast.octets, port->sent.bytes);
}

static void query_nic_vport(struct call *call)
{
	REQUIRE(call, !call->hca->vf || !GET(query_nic_vport_context_in, call->in, other_vport));
	memcpy(AT(query_nic_vport_context_out, call->out, nic_vport_context), call->hca->port.vport,
	       SIZE(nic_vport_context));
}

#define VPORT_FIELD(selector, member)                                           \
	{                                                                       \
		FIELD_INIT(modify_nic_vport_context_in, field_select.selector), \
			FIELD_INIT(nic_vport_context, member)                   \
	}

static void modify_nic_vport(struct call *call)
{
	static const struct {
		struct field selector, value;
	} fields[] = {
		VPORT_FIELD(roce_en, roce_en),
		VPORT_FIELD(mtu, mtu),
		VPORT_FIELD(promisc, promisc_uc),
		VPORT_FIELD(promisc, promisc_mc),
		VPORT_FIELD(promisc, promisc_all),
		VPORT_FIELD(disable_uc_local_lb, disable_uc_local_lb),
		VPORT_FIELD(disable_mc_local_lb, disable_mc_local_lb),
	};
	const u8 *context = AT(modify_nic_vport_context_in, call->in, nic_vport_context);

	command_accept(call);
	if (!call_has(call, AT(nic_vport_context, context, current_uc_mac_address),
		      GET(nic_vport_context, context, allowed_list_size) * 8))
		return;
	for (size_t i = 0; i < ARRAY_SIZE(fields); i++)
		if (field_get(call->in, fields[i].selector))
			field_copy(call->hca->port.vport, context, fields[i].value);
}

/* The port looks as a subnet manager would have left it. */
static void query_ib_vport(struct call *call)
{
	enum {
		LOGICAL_DOWN = 1,
		LOGICAL_ACTIVE = 4,
		PHYSICAL_POLLING = 2,
		PHYSICAL_UP = 5
	};
	u8 *context = AT(query_hca_vport_context_out, call->out, hca_vport_context);
	const struct port *port = &call->hca->port;

	REQUIRE(call, call->hca->ib);
	SET(hca_vport_context, context, has_smi, !call->hca->vf);
	SET(hca_vport_context, context, grh_required, call->hca->vf);
	SET(hca_vport_context, context, port_physical_state,
	    port->link_down ? PHYSICAL_POLLING : PHYSICAL_UP);
	SET(hca_vport_context, context, vport_state,
	    port->link_down ? LOGICAL_DOWN : LOGICAL_ACTIVE);
	SET(hca_vport_context, context, system_image_guid, GUID);
	SET(hca_vport_context, context, node_guid, GUID);
	SET(hca_vport_context, context, port_guid, GUID);
	SET(hca_vport_context, context, cap_mask1, port->ib_capabilities);
	SET(hca_vport_context, context, cap_mask1_field_select, UINT32_MAX);
	SET(hca_vport_context, context, lid, PORT_LID);
	SET(hca_vport_context, context, sm_lid, 1);
	SET(hca_vport_context, context, subnet_timeout, 18);
}

static void modify_ib_vport(struct call *call)
{
	const u8 *context = AT(modify_hca_vport_context_in, call->in, hca_vport_context);
	uint32_t mask = GET(hca_vport_context, context, cap_mask1_field_select);
	struct port *port = &call->hca->port;

	command_accept(call);
	REQUIRE(call, call->hca->ib);
	port->ib_capabilities = (port->ib_capabilities & ~mask) |
				(GET(hca_vport_context, context, cap_mask1) & mask);
}

static void query_gid(struct call *call)
{
	unsigned int index = GET(query_hca_vport_gid_in, call->in, gid_index);
	u8 *gid = AT(query_hca_vport_gid_out, call->out, gid);

	REQUIRE(call, call->hca->ib && index < 8);
	SET(query_hca_vport_gid_out, call->out, gids_num, 1);
	stw_be_p(gid, 0xfe80);
	stq_be_p(gid + 8, index ? 0 : GUID);
}

static void query_pkey(struct call *call)
{
	unsigned int index = GET(query_hca_vport_pkey_in, call->in, pkey_index);

	REQUIRE(call, index < 128);
	SET(pkey, AT(query_hca_vport_pkey_out, call->out, pkey), pkey, index ? 0 : 0xffff);
}

static bool is_first_pkey(const u8 *in)
{
	return !GET(query_hca_vport_pkey_in, in, pkey_index);
}

static bool is_empty_address(const u8 *in)
{
	static const u8 none[16];

	return !memcmp(AT(set_roce_address_in, in, roce_address.source_l3_address), none, 16);
}

static void set_address(struct call *call)
{
	unsigned int index = GET(set_roce_address_in, call->in, roce_address_index);
	const u8 *given = AT(set_roce_address_in, call->in, roce_address);
	struct address *address;

	command_accept(call);
	REQUIRE(call, !call->hca->ib && index < ROCE_ADDRESSES);
	if (call->status)
		return;
	/* An entry can be overwritten. */
	call_destroy(call, model_find(call->model, &address_kind, index));
	address = is_empty_address(call->in) ? NULL :
					       model_create_id(call->model, &address_kind, index);
	if (!address)
		return;
	memcpy(address->gid, AT(roce_addr_layout, given, source_l3_address), 16);
	address->udp = GET(roce_addr_layout, given, roce_version) == ROCE_V2;
}

void port_route(struct hca *hca, uint16_t lid, unsigned int index, struct rdma_route *route)
{
	const struct address *source = model_find(&hca->model, &address_kind, index);

	if (hca->ib) {
		stw_be_p(route->source, 0xfe80);
		stq_be_p(route->source + 8, GUID);
		route->local = lid == PORT_LID;
		return;
	}
	if (!source || !bond_has_link(hca))
		return;
	memcpy(route->source, source->gid, 16);
	route->global = true;
	route->udp = source->udp;
	for (unsigned int i = 0; i < ROCE_ADDRESSES; i++) {
		const struct address *own = model_find(&hca->model, &address_kind, i);

		route->local |= own && !memcmp(own->gid, route->destination, 16);
	}
}

static void set_l2_entry(struct call *call)
{
	command_accept(call);
	REQUIRE(call, !call->hca->vf);
	if (!call->status && !model_create_id(call->model, &l2_kind,
					      GET(set_l2_table_entry_in, call->in, table_index)))
		call->status = STATUS_BAD_RESOURCE_STATE;
}

static void delete_l2_entry(struct call *call)
{
	command_accept(call);
	call_destroy(call, call_find(call, &l2_kind,
				     GET(delete_l2_table_entry_in, call->in, table_index)));
}

static void add_vxlan_port(struct call *call)
{
	command_accept(call);
	REQUIRE(call, call->hca->vxlan);
	if (!call->status &&
	    !model_create_id(call->model, &vxlan_kind,
			     GET(add_vxlan_udp_dport_in, call->in, vxlan_udp_port)))
		call->status = STATUS_BAD_RESOURCE_STATE;
}

static void delete_vxlan_port(struct call *call)
{
	command_accept(call);
	call_destroy(call, call_find(call, &vxlan_kind,
				     GET(delete_vxlan_udp_dport_in, call->in, vxlan_udp_port)));
}

const struct command port_commands[] = {
	COMMAND(ACCESS_REG, access_register, access_register, .flags = MODEL_BACKGROUND,
		.accepts = is_counter_register),
	COMMAND(ACCESS_REG, access_register, access_register, .flags = COMMAND_EARLY),
	COMMAND(QUERY_VPORT_STATE, query_vport_state, query_state),
	COMMAND(MODIFY_VPORT_STATE, modify_vport_state, command_accept),
	COMMAND(QUERY_ESW_VPORT_CONTEXT, query_esw_vport_context, command_accept),
	COMMAND(MODIFY_ESW_VPORT_CONTEXT, modify_esw_vport_context, command_accept),
	COMMAND(QUERY_VPORT_COUNTER, query_vport_counter, query_counters,
		.flags = MODEL_BACKGROUND),
	COMMAND(QUERY_NIC_VPORT_CONTEXT, query_nic_vport_context, query_nic_vport),
	COMMAND(MODIFY_NIC_VPORT_CONTEXT, modify_nic_vport_context, modify_nic_vport),
	COMMAND(QUERY_HCA_VPORT_CONTEXT, query_hca_vport_context, query_ib_vport),
	COMMAND(MODIFY_HCA_VPORT_CONTEXT, modify_hca_vport_context, modify_ib_vport),
	COMMAND(QUERY_HCA_VPORT_GID, query_hca_vport_gid, query_gid),
	/* The RDMA core reads all 128 in one loop, for which the first one stands. */
	COMMAND(QUERY_HCA_VPORT_PKEY, query_hca_vport_pkey, query_pkey, .accepts = is_first_pkey),
	COMMAND(QUERY_HCA_VPORT_PKEY, query_hca_vport_pkey, query_pkey, .flags = MODEL_BACKGROUND),
	COMMAND_AS("CLEAR_ROCE_ADDRESS", SET_ROCE_ADDRESS, set_roce_address, set_address,
		   .flags = COMMAND_TEARDOWN, .accepts = is_empty_address),
	COMMAND(SET_ROCE_ADDRESS, set_roce_address, set_address),
	COMMAND(SET_L2_TABLE_ENTRY, set_l2_table_entry, set_l2_entry),
	DESTROY(DELETE_L2_TABLE_ENTRY, delete_l2_table_entry, delete_l2_entry, l2_kind),
	COMMAND(ADD_VXLAN_UDP_DPORT, add_vxlan_udp_dport, add_vxlan_port),
	DESTROY(DELETE_VXLAN_UDP_DPORT, delete_vxlan_udp_dport, delete_vxlan_port, vxlan_kind),
	{},
};
