/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_RB_FLOWS_H
#define RB_BEFORE_4_4_RB_FLOWS_H

/* These let the driver's flow steering compile. The core has no call that leads there. */
#define IB_USER_VERBS_EX_CMD_CREATE_FLOW 50
#define IB_USER_VERBS_EX_CMD_DESTROY_FLOW 51
#define IB_DEVICE_MANAGED_FLOW_STEERING 0
#define IB_QP_CREATE_NETIF_QP (1 << 5)
#define IB_FLOW_DOMAIN_USER 0
#define IB_FLOW_SPEC_LAYER_MASK 0xf0
#define IB_FLOW_SPEC_SUPPORT_LAYERS 4

enum ib_flow_attr_type {
	IB_FLOW_ATTR_NORMAL,
	IB_FLOW_ATTR_ALL_DEFAULT,
	IB_FLOW_ATTR_MC_DEFAULT,
	IB_FLOW_ATTR_SNIFFER,
};

enum ib_flow_spec_type {
	IB_FLOW_SPEC_ETH = 0x20,
	IB_FLOW_SPEC_IB = 0x22,
	IB_FLOW_SPEC_IPV4 = 0x30,
	IB_FLOW_SPEC_TCP = 0x40,
	IB_FLOW_SPEC_UDP,
};

#define RB_FLOW_SPEC(layer, members...)      \
	struct ib_flow_spec_##layer {        \
		enum ib_flow_spec_type type; \
		u16 size;                    \
		struct {                     \
			members;             \
		} val, mask;                 \
	}

RB_FLOW_SPEC(eth, u8 dst_mac[6], src_mac[6]; __be16 ether_type, vlan_tag);
RB_FLOW_SPEC(ib, __be16 dlid; u8 sl);
RB_FLOW_SPEC(ipv4, __be32 src_ip, dst_ip);
RB_FLOW_SPEC(tcp_udp, __be16 dst_port, src_port);

union ib_flow_spec {
	struct {
		enum ib_flow_spec_type type;
		u16 size;
	};
	struct ib_flow_spec_eth eth;
	struct ib_flow_spec_ib ib;
	struct ib_flow_spec_ipv4 ipv4;
	struct ib_flow_spec_tcp_udp tcp_udp;
};

struct ib_flow_attr {
	enum ib_flow_attr_type type;
	u16 size, priority;
	u32 flags;
	u8 num_of_specs, port;
};

struct ib_flow {
	struct ib_qp *qp;
};

#endif
