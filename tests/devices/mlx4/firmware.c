// SPDX-License-Identifier: GPL-2.0-only
/* Bringing the firmware up and down, and what it says about itself. */
#include "mlx4.h"

#define FIRMWARE_PAGES 16
#define AUXILIARY_PAGES 8
#define LOG_EQS 5
#define VF_QUOTA 1024
#define VF_SPECIAL_QPS 0x400

enum {
	HCA_VERSION = 0x00,
	HCA_CLOCK = 0x0c,
	HCA_FLAGS = 0x14,
	HCA_ENTRY_SIZES = 0x58,
	HCA_LOG_READS = 0x97,
	HCA_LOG_MCG_ENTRY = 0xd3,
	HCA_MANAGED_STEERING = 0x1d0,
	HCA_LOG_UARS = 0x12a,
	HCA_UAR_PAGE = 0x12b,
};
#define HCA_FLAG_MANAGED_STEERING BIT(6)
#define HCA_EQE_64 BIT(5)
#define HCA_CQE_64 BIT(6)

static const struct {
	const char *name;
	/* In INIT_HCA's mailbox. The MTT table has no stated size. */
	unsigned int base, log_count;
	unsigned int entry_size;
} tables[TABLES] = {
	[TABLE_QP] = { "QP", 0x30, 0x37, 256 },	 [TABLE_CQ] = { "CQ", 0x50, 0x57, 64 },
	[TABLE_SRQ] = { "SRQ", 0x48, 0x4f, 64 }, [TABLE_EQ] = { "EQ", 0x80, 0x87, 64 },
	[TABLE_MPT] = { "MPT", 0xf0, 0xfb, 64 }, [TABLE_MTT] = { "MTT", 0x100, 0, 8 },
	[TABLE_MCG] = { "MCG", 0xc0, 0xdb, 0 },
};

static const struct model_kind firmware_area = { "firmware area" };
static const struct model_kind auxiliary_area = { "ICM auxiliary area" };
static const struct model_kind open_hca = { "open HCA" };

bool steering_is_managed(const struct mlx4 *d)
{
	return ldl_be_p(d->s.hca + HCA_FLAGS) & HCA_FLAG_MANAGED_STEERING;
}

unsigned int eqe_size(const struct mlx4 *d)
{
	return d->s.hca[HCA_ENTRY_SIZES] & HCA_EQE_64 ? 64 : 32;
}

unsigned int cqe_size(const struct mlx4 *d)
{
	return d->s.hca[HCA_ENTRY_SIZES] & HCA_CQE_64 ? 64 : 32;
}

bool table_entry(struct mlx4 *d, enum table table, uint64_t number, uint64_t *address)
{
	const uint8_t *hca = d->s.hca;
	unsigned int size = tables[table].entry_size;

	if (table == TABLE_MCG) {
		/* Managed steering has the same fields in another place. */
		if (steering_is_managed(d))
			hca += HCA_MANAGED_STEERING - tables[table].base;
		size = BIT(hca[HCA_LOG_MCG_ENTRY] & 0x1f);
	}
	if (tables[table].log_count && number >> (hca[tables[table].log_count] & 0x1f))
		return reject(d, false, "%s %#" PRIx64 " is beyond its table", tables[table].name,
			      number);
	*address = (ldq_be_p(hca + tables[table].base) & ~0x1fULL) + number * size;
	return true;
}

/* A VF finds the settings that the PF's driver chose. */
void firmware_reset(struct mlx4 *d)
{
	uint8_t *hca = d->s.hca;

	if (!d->vf)
		return;
	stl_be_p(hca + HCA_FLAGS, HCA_FLAG_MANAGED_STEERING);
	hca[HCA_ENTRY_SIZES] = HCA_EQE_64 | HCA_CQE_64;
	hca[HCA_LOG_READS] = 4;
	hca[tables[TABLE_QP].log_count] = 18;
	hca[tables[TABLE_CQ].log_count] = 16;
	hca[tables[TABLE_SRQ].log_count] = 16;
	hca[tables[TABLE_EQ].log_count] = LOG_EQS;
	hca[tables[TABLE_MPT].log_count] = 19;
}

static enum status query_fw(struct mlx4 *d, struct command *c)
{
	/* Version 2.42.5000: major, subminor, minor. */
	stw_be_p(c->out + 0x02, 2);
	stw_be_p(c->out + 0x04, 5000);
	stw_be_p(c->out + 0x06, 42);
	if (d->vf) {
		c->out[0x09] = 0xff; /* a VF does not learn its number */
		return OK;
	}
	stw_be_p(c->out + 0x00, FIRMWARE_PAGES);
	stw_be_p(c->out + 0x0a, 3); /* command interface revision */
	c->out[0x0f] = 4; /* log of outstanding commands */
	stq_be_p(c->out + 0x20, REG_CLEAR_INTERRUPT);
	stq_be_p(c->out + 0x30, REG_ERROR_BUFFER);
	stl_be_p(c->out + 0x38, 1); /* its words */
	stq_be_p(c->out + 0x50, REG_CLOCK);
	return OK;
}

static enum status map_area(struct mlx4 *d, struct command *c, const struct model_kind *kind,
			    size_t needed)
{
	g_autoptr(GArray) pages = icm_pages(d, c);

	if (!pages)
		return BAD_PARAM;
	if (pages->len < needed)
		return reject(d, BAD_PARAM, "%u pages are too few", pages->len);
	return model_create_id(&d->model, kind, 0) ? OK : BAD_SYS_STATE;
}

static enum status map_fa(struct mlx4 *d, struct command *c)
{
	return map_area(d, c, &firmware_area, FIRMWARE_PAGES);
}

static enum status unmap_fa(struct mlx4 *d, struct command *c)
{
	d->s.stage = STAGE_RESET;
	return destroy(d, &firmware_area, 0);
}

static enum status run_fw(struct mlx4 *d, struct command *c)
{
	if (!model_get(&d->model, &firmware_area, 0))
		return BAD_SYS_STATE;
	d->s.stage = STAGE_RUNNING;
	return OK;
}

static enum status mod_stat_cfg(struct mlx4 *d, struct command *c)
{
	detail(d, "modifier=%u", c->op_modifier);
	if (c->op_modifier == 2) {
		stl_be_p(c->out + 0x14, PORT_GUID >> 32);
		stl_be_p(c->out + 0x1c, (uint32_t)PORT_GUID);
	} else if (c->op_modifier || c->in[0x03]) {
		return reject(d, BAD_PARAM, "only 4 KiB pages can be configured");
	}
	return OK;
}

static uint64_t device_flags(const struct mlx4 *d)
{
	uint64_t flags = BIT_ULL(0) | BIT_ULL(1) | BIT_ULL(2) | BIT_ULL(3); /* RC, UC, UD, XRC */

	flags |= BIT_ULL(6) | BIT_ULL(18) | BIT_ULL(21); /* SRQs, atomics, UD multicast */
	flags |= BIT_ULL(7) | BIT_ULL(15); /* IPoIB checksums, large LSO headers */
	flags |= BIT_ULL(30) | BIT_ULL(34) | BIT_ULL(40); /* RoCE, keeping the FCS, UDP RSS */
	flags |= BIT_ULL(41) | BIT_ULL(42); /* unicast and multicast steering by hash table */
	flags |= BIT_ULL(48) | BIT_ULL(59); /* counters, port management events */
	/* Without unicast loopback, mlx4_en's self-test writes past the end of its results. */
	flags |= BIT_ULL(32);
	flags |= BIT_ULL(62); /* 64-byte CQEs */
	/* A PF's EQs are megabytes long, so 64-byte EQEs are left to the VF. */
	return flags | (d->vf ? BIT_ULL(61) : BIT_ULL(16) /* memory windows */);
}

static uint32_t memory_flags(const struct mlx4 *d)
{
	uint32_t flags = BIT(6) | BIT(7) | BIT(11); /* invalidation, fast registration */

	flags |= BIT(10) | BIT(29); /* the reserved lkey, CONFIG_DEV */
	return flags | (d->vf ? 0 : BIT(1) | BIT(9) | BIT(19)); /* type 2B windows, RoCE v2 */
}

static enum status query_dev_cap(struct mlx4 *d, struct command *c)
{
	/* Most are logarithms. */
	static const uint8_t limits[] = {
		[0x10] = LOG_MAX_QUEUE, /* SRQ size */
		[0x11] = LOG_MAX_QUEUE, /* QP size */
		[0x12] = 6, /* reserved QPs */
		[0x13] = 18, /* QPs */
		[0x14] = 6 << 4, /* reserved SRQs */
		[0x15] = 16, /* SRQs */
		[0x19] = LOG_MAX_QUEUE, /* CQ size */
		[0x1a] = 7, /* reserved CQs */
		[0x1b] = 16, /* CQs */
		[0x1d] = 19, /* MPTs */
		[0x1f] = LOG_EQS,
		[0x20] = 4 << 4, /* reserved MTTs */
		[0x22] = 8, /* reserved MPTs */
		[0x29] = 4, /* reads from a requester */
		[0x2b] = 4, /* reads at a responder */
		[0x2d] = 17, /* LSO size */
		[0x2e] = 0x10 | 7, /* Toeplitz, RSS table size */
		[0x35] = 15, /* ACK delay */
		[0x37] = 1, /* ports */
		[0x38] = 30, /* message size */
		[0x48] = RESERVED_EQS / 4 << 4, /* their doorbell pages */
		[0x4b] = PAGE_SHIFT_4K,
		[0x4d] = LOG_BLUEFLAME_SIZE,
		[0x4e] = PAGE_SHIFT_4K - LOG_BLUEFLAME_SIZE,
		[0x51] = 32, /* send segments */
		[0x55] = 32, /* receive segments */
		[0x61] = 8, /* QPs in a multicast group */
		[0x63] = 17, /* groups */
		[0x64] = 4 << 4, /* reserved PDs */
		[0x65] = 15, /* PDs */
		[0x66] = 1 << 4, /* reserved XRC domains */
		[0x67] = 16, /* XRC domains */
		[0x71] = 0x81, /* the driver may fill a new CQ; UPDATE_QP */
		[0x76] = 0x80, /* managed steering */
		[0x77] = 24, /* QPs in its entries */
		[0x7a] = 0x20, /* the PTYS register */
		[0x9d] = 0x42, /* the firmware reassigns MACs; diagnostics for each port */
	};
	const uint16_t entry_sizes[] = {
		32, /* a responder's read */
		tables[TABLE_QP].entry_size,
		128, /* a QP's auxiliary context */
		64, /* its alternate path */
		tables[TABLE_EQ].entry_size,
		tables[TABLE_CQ].entry_size,
		tables[TABLE_SRQ].entry_size,
		64, /* a control MPT */
		tables[TABLE_MTT].entry_size,
		tables[TABLE_MPT].entry_size,
	};

	memcpy(c->out, limits, sizeof(limits));
	stw_be_p(c->out + 0x3c, 0x7fff); /* static rates */
	stq_be_p(c->out + 0x40, device_flags(d));
	stw_be_p(c->out + 0x52, 1008); /* send WQE size */
	stw_be_p(c->out + 0x56, 512); /* receive WQE size */
	stl_be_p(c->out + 0x68, COUNTERS);
	for (size_t i = 0; i < ARRAY_SIZE(entry_sizes); i++)
		stw_be_p(c->out + 0x80 + 2 * i, entry_sizes[i]);
	stl_be_p(c->out + 0x94, memory_flags(d));
	stl_be_p(c->out + 0x98, RESERVED_LKEY);
	stq_be_p(c->out + 0xa0, BIT_ULL(40)); /* ICM size */
	c->out[0x9e] = d->vxlan << 3;
	if (!d->vf) {
		c->out[0x3e] = 0x80; /* time stamps */
		c->out[0x4c] = 0x80; /* BlueFlame */
	}
	return OK;
}

bool vf_qp_is_special(uint32_t qpn)
{
	return qpn == VF_SPECIAL_QPS || qpn == VF_SPECIAL_QPS + 2;
}

static enum status query_func_cap(struct mlx4 *d, struct command *c)
{
	static const unsigned int quotas[] = { 0x50, 0x54, 0x58, 0x60, 0x64, 0x68 };

	detail(d, "modifier=%u", c->op_modifier);
	if (c->op_modifier) {
		if (c->in_modifier != PORT)
			return reject(d, BAD_PARAM, "no port %u", c->in_modifier);
		c->out[0x03] = PORT;
		c->out[0x0c] = 0x10; /* the port's id is valid */
		/* The tunnels in the PF, and their proxies here, for QP0 and QP1. */
		stl_be_p(c->out + 0x10, 2 * VF_SPECIAL_QPS);
		stl_be_p(c->out + 0x14, VF_SPECIAL_QPS);
		stl_be_p(c->out + 0x18, 2 * VF_SPECIAL_QPS + 2);
		stl_be_p(c->out + 0x1c, VF_SPECIAL_QPS + 2);
		stq_be_p(c->out + 0x28, PORT_GUID);
		return OK;
	}
	c->out[0x00] = 0xdc; /* Ethernet, RDMA, quotas, the reserved lkey, the flags at 0x6c */
	c->out[0x01] = 1; /* ports */
	stl_be_p(c->out + 0x04, 1); /* 64-byte CQEs and EQEs */
	stl_be_p(c->out + 0x2c, BIT(LOG_EQS));
	stl_be_p(c->out + 0x30, RESERVED_EQS);
	stl_be_p(c->out + 0x48, RESERVED_LKEY);
	for (size_t i = 0; i < ARRAY_SIZE(quotas); i++)
		stl_be_p(c->out + quotas[i], VF_QUOTA);
	stl_be_p(c->out + 0x6c, BIT(30)); /* QP numbers can be asked for by steering class */
	return OK;
}

static enum status set_icm_size(struct mlx4 *d, struct command *c)
{
	detail(d, "size=%#" PRIx64, c->in_param);
	c->out_param = AUXILIARY_PAGES;
	return OK;
}

static enum status map_icm_aux(struct mlx4 *d, struct command *c)
{
	enum status status = map_area(d, c, &auxiliary_area, AUXILIARY_PAGES);

	if (!status)
		model_use(model_find(&d->model, &auxiliary_area, 0),
			  model_find(&d->model, &firmware_area, 0));
	return status;
}

static enum status unmap_icm_aux(struct mlx4 *d, struct command *c)
{
	return destroy(d, &auxiliary_area, 0);
}

static enum status init_hca(struct mlx4 *d, struct command *c)
{
	void *auxiliary = model_get(&d->model, &auxiliary_area, 0), *hca;

	detail(d, "flags=%#x entry_sizes=%#x", ldl_be_p(c->in + HCA_FLAGS), c->in[HCA_ENTRY_SIZES]);
	if (c->in[HCA_VERSION] != 2 || BIT(c->in[HCA_LOG_UARS]) != UARS || c->in[HCA_UAR_PAGE])
		return reject(d, BAD_PARAM, "wrong version or doorbell pages");
	hca = auxiliary ? model_create_id(&d->model, &open_hca, 0) : NULL;
	if (!hca)
		return BAD_SYS_STATE;
	model_use(hca, auxiliary);
	memcpy(d->s.hca, c->in, sizeof(d->s.hca));
	/* The firmware keeps the first entries of each table for itself. */
	for (enum table table = 0; table < TABLES; table++) {
		if (!hold_context(d, hca, table, 0)) {
			model_destroy(&d->model, hca);
			return BAD_PARAM;
		}
	}
	d->s.stage = STAGE_OPEN;
	return OK;
}

static enum status close_hca(struct mlx4 *d, struct command *c)
{
	d->s.stage = STAGE_RUNNING;
	return destroy(d, &open_hca, 0);
}

static enum status query_hca(struct mlx4 *d, struct command *c)
{
	memcpy(c->out, d->s.hca, sizeof(d->s.hca));
	stw_be_p(c->out + HCA_CLOCK, CLOCK_MHZ);
	return OK;
}

static enum status query_adapter(struct mlx4 *d, struct command *c)
{
	static const char board[16] = "MODEL_CX3PRO";

	for (size_t i = 0; i < sizeof(board); i += 4)
		stl_be_p(c->out + 0xf0 + i, ldl_le_p(board + i));
	return OK;
}

/* Reads as zeros: no checksums beyond TCP and UDP, and no tunnel port. */
static enum status config_dev(struct mlx4 *d, struct command *c)
{
	if (c->op_modifier)
		return OK;
	detail(d, "update=%#x roce_v2_port=%u", ldl_be_p(c->in), lduw_be_p(c->in + 0x16));
	if (ldl_be_p(c->in) & 1)
		model_note(&d->model, "vxlan port %u", lduw_be_p(c->in + 0x10));
	return d->vf ? reject(d, BAD_OP, "a VF may only read the configuration") : OK;
}

static enum status nop(struct mlx4 *d, struct command *c)
{
	return OK;
}

const struct operation firmware_operations[] = {
	{ 0x004, "QUERY_FW", query_fw, OUTBOX | ANY_STAGE },
	{ 0xfff, "MAP_FA", map_fa, INBOX | ANY_STAGE | PF_ONLY },
	{ 0xffe, "UNMAP_FA", unmap_fa, ANY_STAGE | PF_ONLY | CLOSING },
	{ 0xff6, "RUN_FW", run_fw, ANY_STAGE | PF_ONLY },
	{ 0x034, "MOD_STAT_CFG", mod_stat_cfg, INBOX | OUTBOX | ONCE_RUNNING | PF_ONLY },
	{ 0x003, "QUERY_DEV_CAP", query_dev_cap, OUTBOX | ONCE_RUNNING },
	{ 0xf0a, "QUERY_FUNC_CAP", query_func_cap, OUTBOX | VF_ONLY },
	{ 0xffd, "SET_ICM_SIZE", set_icm_size, ONCE_RUNNING | PF_ONLY },
	{ 0xffc, "MAP_ICM_AUX", map_icm_aux, INBOX | ONCE_RUNNING | PF_ONLY },
	{ 0xffb, "UNMAP_ICM_AUX", unmap_icm_aux, ONCE_RUNNING | PF_ONLY | CLOSING },
	{ 0x007, "INIT_HCA", init_hca, INBOX | ONCE_RUNNING | PF_ONLY },
	{ 0x008, "CLOSE_HCA", close_hca, PF_ONLY | CLOSING },
	{ 0x00b, "QUERY_HCA", query_hca, OUTBOX },
	{ 0x006, "QUERY_ADAPTER", query_adapter, OUTBOX },
	{ 0x03a, "CONFIG_DEV", config_dev, INBOX | OUTBOX },
	{ 0x031, "NOP", nop },
	{},
};
