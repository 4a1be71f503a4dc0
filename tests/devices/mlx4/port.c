// SPDX-License-Identifier: GPL-2.0-only
/* The port: its link, its tables, its counters, and its subnet management agent. */
#include "mlx4.h"

enum {
	SET_GENERAL = 0x0,
	SET_MAC_TABLE = 0x2,
	SET_GID_TABLE = 0x5,
	SET_VXLAN = 0xb,
	SET_ROCE_ADDRESSES = 0xd,
};

enum {
	MAD_CLASS = 1,
	MAD_METHOD = 3,
	MAD_STATUS = 4,
	MAD_ATTRIBUTE = 16,
	MAD_MODIFIER = 20,
	MAD_DATA = 64,
};

enum {
	CLASS_SUBNET = 0x01,
	CLASS_PERFORMANCE = 0x04
};
enum {
	METHOD_GET = 0x01,
	METHOD_GET_RESPONSE = 0x81
};

enum {
	NODE_DESCRIPTION = 0x10,
	NODE_INFO = 0x11,
	GUID_INFO = 0x14,
	PORT_INFO = 0x15,
	PKEY_TABLE = 0x16,
	SL_TO_VL = 0x17,
};

#define ADDRESS_VERSION 27
#define MAD_NETWORK_VIEW 8
#define MTU_4096 5
#define EXTENDED_SPEEDS BIT(14)
#define COUNTER_CLEAR BIT(31)
#define STATS_CLEAR BIT(8)
#define REGISTER_PTYS 0x5004
#define PTYS_40GBASE_CR4 BIT(6)

static bool is_port(struct mlx4 *d, const struct command *c)
{
	uint8_t port = c->in_modifier;

	return port == PORT || reject(d, false, "no port %u", port);
}

void port_set_cable(struct mlx4 *d, bool plugged)
{
	uint8_t eqe[ENTRY_SIZE] = { [3] = plugged ? 4 : 1, [0x0c] = PORT << 4 };

	d->unplugged = !plugged;
	post_event(d, EVENT_PORT_CHANGE, eqe);
}

static enum status query_port(struct mlx4 *d, struct command *c)
{
	c->out[0x00] = (d->unplugged ? 0 : 0x80) | (d->ib ? 1 : 2);
	c->out[0x01] = MTU_4096;
	stw_be_p(c->out + 0x02, PORT_MAX_MTU);
	c->out[0x05] = 0x40; /* 40 Gb/s */
	c->out[0x06] = 3; /* 1x and 4x */
	c->out[0x07] = LOG_GIDS << 4 | LOG_PKEYS;
	c->out[0x0a] = 0x77; /* logs of VLANs and MACs */
	c->out[0x0b] = 0x88; /* traffic classes and virtual lanes */
	if (d->vf) {
		stw_be_p(c->out + 0x0c, BIT(LOG_PKEYS));
		stw_be_p(c->out + 0x0e, d->ib ? 1 : BIT(LOG_GIDS));
	}
	stq_be_p(c->out + 0x10, PORT_MAC);
	return is_port(d, c) ? OK : BAD_PARAM;
}

/* After the probe, the link's and the RDMA core's work items ask whenever they run. */
static unsigned int query_port_flags(struct mlx4 *d, const struct command *c)
{
	return c->event ? BACKGROUND : 0;
}

static enum status init_port(struct mlx4 *d, struct command *c)
{
	if (!d->ib && !d->s.mtu)
		return reject(d, BAD_SYS_STATE, "the port has no MTU yet");
	d->s.port_open = true;
	return is_port(d, c) ? OK : BAD_PARAM;
}

static enum status close_port(struct mlx4 *d, struct command *c)
{
	d->s.port_open = false;
	model_wire_flush(&d->wire);
	return is_port(d, c) ? OK : BAD_PARAM;
}

static enum status set_ethernet_port(struct mlx4 *d, struct command *c)
{
	unsigned int what = c->in_modifier >> 8, mtu = lduw_be_p(c->in + 0x06);

	detail(d, "what=%u", what);
	switch (what) {
	case SET_GENERAL:
		if (!(c->in[0x03] & 1))
			return OK;
		/* With the header, two VLAN tags and the FCS. */
		detail(d, "mtu=%u", mtu);
		if (mtu > PORT_MAX_MTU + 26)
			return reject(d, BAD_PARAM, "the MTU is too large");
		d->s.mtu = mtu;
		return OK;
	case SET_MAC_TABLE:
		for (int i = 0; i < MACS; i++)
			d->s.mac_valid[i] = c->in[8 * i] & 0x80;
		return d->vf ? reject(d, BAD_OP, "the MAC table is the PF's") : OK;
	case SET_VXLAN:
		return d->vxlan ? OK : reject(d, BAD_PARAM, "it offloads no tunnels");
	case SET_GID_TABLE:
	case SET_ROCE_ADDRESSES:
		for (size_t i = 0; i < BIT(LOG_GIDS); i++) {
			const uint8_t *gid = c->in + i * (what == SET_GID_TABLE ? 16 : 32);

			d->s.gids[i] =
				(struct gid){ ldq_be_p(gid) || ldq_be_p(gid + 8),
					      what != SET_GID_TABLE && gid[ADDRESS_VERSION] == 2 };
			memcpy(d->s.gids[i].gid, gid, 16);
		}
		return OK;
	}
	return reject(d, BAD_PARAM, "no such setting");
}

static enum status set_port(struct mlx4 *d, struct command *c)
{
	if (!is_port(d, c))
		return BAD_PARAM;
	if (c->op_modifier != !d->ib)
		return reject(d, BAD_PARAM, "modifier %u is not for this link", c->op_modifier);
	if (!d->ib)
		return set_ethernet_port(d, c);
	d->s.port_capabilities = ldl_be_p(c->in + 4);
	detail(d, "flags=%#x capabilities=%#x", ldl_be_p(c->in), d->s.port_capabilities);
	return OK;
}

/* The RDMA core fills the GID table from a work queue. */
static unsigned int set_port_flags(struct mlx4 *d, const struct command *c)
{
	unsigned int what = c->in_modifier >> 8;

	return what == SET_GID_TABLE || what == SET_ROCE_ADDRESSES ? BACKGROUND : 0;
}

static void port_info(struct mlx4 *d, uint8_t *data)
{
	stq_be_p(data + 8, 0xfe80ULL << 48); /* subnet prefix */
	stw_be_p(data + 16, PORT_LID);
	stw_be_p(data + 18, 1); /* the subnet manager's LID */
	stl_be_p(data + 20, d->s.port_capabilities | EXTENDED_SPEEDS);
	data[28] = PORT;
	data[31] = 2; /* 4x */
	data[32] = d->unplugged ? 1 : 4; /* down, active */
	data[33] = (d->unplugged ? 2 : 5) << 4; /* polling, link up */
	data[35] = 4 << 4; /* QDR, unless extended */
	data[36] = MTU_4096 << 4;
	data[37] = 4 << 4; /* eight virtual lanes */
	data[41] = MTU_4096;
	data[50] = BIT(LOG_GIDS);
	data[51] = 18; /* subnet time-out */
	data[62] = 1 << 4; /* FDR */
}

static bool subnet_attribute(struct mlx4 *d, uint16_t attribute, uint32_t block, uint8_t *data)
{
	switch (attribute) {
	case NODE_DESCRIPTION:
		strcpy((char *)data, "ConnectX-3 Pro model");
		return true;
	case NODE_INFO:
		stl_be_p(data, 0x01010101); /* versions, a channel adapter, its ports */
		stq_be_p(data + 4, NODE_GUID);
		stq_be_p(data + 12, NODE_GUID);
		stq_be_p(data + 20, PORT_GUID);
		stl_be_p(data + 36, PORT << 24 | NODE_GUID >> 40);
		return true;
	case GUID_INFO:
		stq_be_p(data, PORT_GUID);
		return !block;
	case PORT_INFO:
		port_info(d, data);
		return true;
	case PKEY_TABLE:
		stw_be_p(data, 0xffff);
		return !block;
	}
	return attribute == SL_TO_VL;
}

static enum status mad_ifc(struct mlx4 *d, struct command *c)
{
	uint16_t attribute = lduw_be_p(c->in + MAD_ATTRIBUTE);
	uint8_t class = c->in[MAD_CLASS];

	detail(d, "class=%#x attribute=%#x", class, attribute);
	if (!is_port(d, c))
		return BAD_PARAM;
	if (d->vf && (class != CLASS_SUBNET || (c->op_modifier & MAD_NETWORK_VIEW)))
		return reject(d, BAD_OP, "a VF may only ask for its own view of the subnet");
	memcpy(c->out, c->in, MAD_DATA);
	c->out[MAD_METHOD] = METHOD_GET_RESPONSE;
	/* No packet crosses an InfiniBand link here, so its performance counters are all 0. */
	if (c->in[MAD_METHOD] == METHOD_GET &&
	    (class == CLASS_PERFORMANCE ||
	     (class == CLASS_SUBNET &&
	      subnet_attribute(d, attribute, ldl_be_p(c->in + MAD_MODIFIER), c->out + MAD_DATA))))
		return OK;
	return reject(d, BAD_PACKET, "no such MAD");
}

static enum status query_if_stat(struct mlx4 *d, struct command *c)
{
	uint32_t index = c->in_modifier & ~COUNTER_CLEAR;
	struct counter *counter;

	if (index >= COUNTERS || (d->vf && !vf_has_counter(d, index)))
		return reject(d, BAD_PARAM, "counter %u is not this function's", index);
	counter = &d->s.counters[index];
	stq_be_p(c->out + 0x10, counter->rx_frames);
	stq_be_p(c->out + 0x18, counter->rx_bytes);
	stq_be_p(c->out + 0x20, counter->tx_frames);
	stq_be_p(c->out + 0x28, counter->tx_bytes);
	if (c->in_modifier & COUNTER_CLEAR)
		*counter = (struct counter){};
	return OK;
}

static unsigned int query_if_stat_flags(struct mlx4 *d, const struct command *c)
{
	return c->in_modifier & COUNTER_CLEAR ? 0 : BACKGROUND;
}

static unsigned int dump_eth_stats_flags(struct mlx4 *d, const struct command *c)
{
	return c->in_modifier & STATS_CLEAR ? 0 : BACKGROUND;
}

/* For statistics that stay 0, and for filters of frames that the wire does not carry. */
static enum status accept_for_port(struct mlx4 *d, struct command *c)
{
	return is_port(d, c) ? OK : BAD_PARAM;
}

static enum status diag_rprt(struct mlx4 *d, struct command *c)
{
	detail(d, "port=%u", c->in_modifier);
	return !c->in_modifier || is_port(d, c) ? OK : BAD_PARAM;
}

static enum status access_reg(struct mlx4 *d, struct command *c)
{
	uint8_t *ptys = c->out + 20;

	if (lduw_be_p(c->in + 4) != REGISTER_PTYS || c->in[6] != 1)
		return reject(d, BAD_PARAM, "only PTYS can be accessed, and only read");
	memcpy(c->out, c->in, MAILBOX_SIZE);
	/* Supported, advertised, in use. */
	stl_be_p(ptys + 0x0c, PTYS_40GBASE_CR4);
	stl_be_p(ptys + 0x18, PTYS_40GBASE_CR4);
	stl_be_p(ptys + 0x24, PTYS_40GBASE_CR4);
	return OK;
}

const struct operation port_operations[] = {
	{ 0x043, "QUERY_PORT", query_port, OUTBOX | ONCE_RUNNING, query_port_flags },
	{ 0x009, "INIT_PORT", init_port },
	{ 0x00a, "CLOSE_PORT", close_port, TEARDOWN },
	{ 0x00c, "SET_PORT", set_port, INBOX, set_port_flags },
	{ 0x024, "MAD_IFC", mad_ifc, INBOX | OUTBOX },
	{ 0x054, "QUERY_IF_STAT", query_if_stat, OUTBOX, query_if_stat_flags },
	{ 0x049, "DUMP_ETH_STATS", accept_for_port, OUTBOX, dump_eth_stats_flags },
	{ 0x047, "SET_VLAN_FLTR", accept_for_port },
	{ 0x048, "SET_MCAST_FLTR", accept_for_port, BACKGROUND },
	{ 0x030, "DIAG_RPRT", diag_rprt, OUTBOX | PF_ONLY },
	{ 0x03b, "ACCESS_REG", access_reg, INBOX | OUTBOX },
	{},
};
