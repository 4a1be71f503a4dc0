// SPDX-License-Identifier: GPL-2.0-only
/*
 * Which QP gets a frame. INIT_HCA chooses between two ways: a hash table of groups (MCG)
 * that the driver edits entry by entry, and rules that the firmware manages.
 */
#include "mlx4.h"
#include "net/eth.h"

/* The lower half of the smallest table; the upper half is for the chains. */
#define HASH_BUCKETS 4096

enum {
	MCG_NEXT = 0x00,
	MCG_MEMBERS = 0x04,
	MCG_GID = 0x10,
	MCG_QPS = 0x20
};
/* An Ethernet address as a GID. */
enum {
	GID_PORT = 5,
	GID_UNICAST = 7,
	GID_MAC = 10,
	GID_SIZE = 16
};

enum {
	RULE_TYPE = 0x02,
	RULE_PORT = 0x07,
	RULE_QP = 0x08,
	RULE_SPEC = 0x10,
	SPEC_ID = 0x02,
	SPEC_MAC = 0x0a,
	SPEC_MAC_MASK = 0x12,
	SPEC_ETHERNET_SIZE = 0x30,
};

#define RULE_ALL_DEFAULT 1
#define SPEC_ETHERNET 0xe001

/* Its id is its index in the table. An entry without members is no object. */
struct group {
	struct model_object object;
	uint8_t entry[MAILBOX_SIZE];
};

struct rule {
	struct model_object object;
	uint32_t qpn;
	/* Only a rule for one whole address takes frames. */
	uint8_t mac[ETH_ALEN];
	bool promiscuous;
};

static const struct model_kind group_kind = { "MCG entry", sizeof(struct group) };
static const struct model_kind rule_kind = { "steering rule", sizeof(struct rule), 1 };

/* mlx4_en joins and leaves these from a work queue. */
static bool is_netdev_multicast(const uint8_t *mac)
{
	return is_multicast_ether_addr(mac) && !is_broadcast_ether_addr(mac);
}

static uint32_t hash(const uint8_t *gid)
{
	return model_checksum(gid, GID_SIZE) % HASH_BUCKETS;
}

static uint32_t next_of(const uint8_t *entry)
{
	return ldl_be_p(entry + MCG_NEXT) >> 6;
}

static enum status mgid_hash(struct mlx4 *d, struct command *c)
{
	c->out_param = hash(c->in);
	return steering_is_managed(d) ? reject(d, BAD_SYS_STATE, "steering is managed") : OK;
}

static unsigned int mgid_hash_flags(struct mlx4 *d, const struct command *c)
{
	d->s.hashed_multicast = c->op_modifier && is_netdev_multicast(c->in + GID_MAC);
	return d->s.hashed_multicast ? BACKGROUND : 0;
}

static enum status read_mcg(struct mlx4 *d, struct command *c)
{
	struct group *group = model_find(&d->model, &group_kind, c->in_modifier);

	if (group)
		memcpy(c->out, group->entry, MAILBOX_SIZE);
	return hold_context(d, NULL, TABLE_MCG, c->in_modifier) ? OK : BAD_PARAM;
}

static unsigned int read_mcg_flags(struct mlx4 *d, const struct command *c)
{
	return d->s.hashed_multicast ? BACKGROUND : 0;
}

static enum status write_mcg(struct mlx4 *d, struct command *c)
{
	struct group *group = model_find(&d->model, &group_kind, c->in_modifier);
	unsigned int members = get24(c->in + MCG_MEMBERS);
	uint32_t old_next = group ? next_of(group->entry) : 0;

	detail(d, "members=%u", members);
	if (members > (MAILBOX_SIZE - MCG_QPS) / 4)
		return reject(d, BAD_PARAM, "too many members");
	/* The default entries, of which the one for unicast frames matters here. */
	if (c->op_modifier) {
		if (c->in_modifier & 2)
			d->s.promiscuous_qpn = members ? get24(c->in + MCG_QPS) : 0;
		return OK;
	}

	/* The driver does not clear an entry that it takes out of a chain. */
	if (old_next && old_next != next_of(c->in))
		destroy(d, &group_kind, old_next);
	if (!members) {
		if (group)
			memset(group->entry, 0, MAILBOX_SIZE);
		return group ? destroy(d, &group_kind, c->in_modifier) : OK;
	}
	for (unsigned int i = 0; i < members; i++)
		if (!hold_context(d, NULL, TABLE_QP, get24(c->in + MCG_QPS + 4 * i)))
			return BAD_PARAM;
	if (!hold_context(d, NULL, TABLE_MCG, c->in_modifier))
		return BAD_PARAM;
	group = group ?: model_create_id(&d->model, &group_kind, c->in_modifier);
	memcpy(group->entry, c->in, MAILBOX_SIZE);
	return OK;
}

static unsigned int write_mcg_flags(struct mlx4 *d, const struct command *c)
{
	return read_mcg_flags(d, c) | (c->op_modifier ? BACKGROUND : 0) |
	       (get24(c->in + MCG_MEMBERS) ? 0 : TEARDOWN);
}

/* The address that the rule is for, if it is for one address and nothing more. */
static const uint8_t *rule_mac(const struct command *c)
{
	const uint8_t *spec = c->in + RULE_SPEC;

	if (c->in_modifier * 4 != RULE_SPEC + SPEC_ETHERNET_SIZE ||
	    lduw_be_p(spec + SPEC_ID) != SPEC_ETHERNET ||
	    !is_broadcast_ether_addr(spec + SPEC_MAC_MASK))
		return NULL;
	return spec + SPEC_MAC;
}

static enum status attach(struct mlx4 *d, struct command *c)
{
	uint32_t qpn = get24(c->in + RULE_QP), size = RULE_SPEC;
	const uint8_t *mac = rule_mac(c);
	struct rule *rule;

	detail(d, "type=%u priority=%#x", c->in[RULE_TYPE], lduw_be_p(c->in));
	if (!steering_is_managed(d))
		return reject(d, BAD_SYS_STATE, "steering is not managed");
	for (; size < MIN(c->in_modifier * 4, MAILBOX_SIZE) && c->in[size]; size += c->in[size] * 4)
		detail(d, "spec=%#x", lduw_be_p(c->in + size + SPEC_ID));
	if (size != c->in_modifier * 4 || c->in[RULE_PORT] != PORT)
		return reject(d, BAD_PARAM, "the sizes do not add up, or no such port");
	if (!hold_context(d, NULL, TABLE_QP, qpn))
		return BAD_RESOURCE;

	rule = model_create(&d->model, &rule_kind);
	hold_context(d, rule, TABLE_QP, qpn);
	rule->qpn = qpn;
	rule->promiscuous = c->in[RULE_TYPE] == RULE_ALL_DEFAULT;
	if (mac)
		memcpy(rule->mac, mac, ETH_ALEN);
	c->out_param = rule->object.id;
	return OK;
}

static unsigned int attach_flags(struct mlx4 *d, const struct command *c)
{
	return c->in[RULE_TYPE] || (rule_mac(c) && is_netdev_multicast(rule_mac(c))) ? BACKGROUND :
										       0;
}

static enum status detach(struct mlx4 *d, struct command *c)
{
	struct rule *rule = model_find(&d->model, &rule_kind, c->in_param);

	/* If a test fails this command the object stays, and must take no more frames. */
	if (rule)
		rule->qpn = 0;
	return destroy(d, &rule_kind, c->in_param);
}

static unsigned int detach_flags(struct mlx4 *d, const struct command *c)
{
	struct rule *rule = model_find(&d->model, &rule_kind, c->in_param);

	return rule && (rule->promiscuous || is_netdev_multicast(rule->mac)) ? BACKGROUND : 0;
}

static uint32_t steer_by_rule(struct mlx4 *d, const uint8_t *mac)
{
	g_autoptr(GPtrArray) rules = model_list(&d->model, &rule_kind);
	uint32_t fallback = 0;

	for (unsigned int i = 0; i < rules->len; i++) {
		const struct rule *rule = rules->pdata[i];

		if (rule->qpn && !memcmp(rule->mac, mac, ETH_ALEN))
			return rule->qpn;
		if (rule->qpn && rule->promiscuous)
			fallback = rule->qpn;
	}
	return fallback;
}

uint32_t steer(struct mlx4 *d, const uint8_t *mac)
{
	uint8_t gid[GID_SIZE] = { [GID_PORT] = PORT, [GID_UNICAST] = 2 };
	const struct group *group;

	if (steering_is_managed(d))
		return steer_by_rule(d, mac);
	memcpy(gid + GID_MAC, mac, ETH_ALEN);
	group = model_find(&d->model, &group_kind, hash(gid));
	while (group && memcmp(group->entry + MCG_GID, gid, GID_SIZE)) {
		uint32_t next = next_of(group->entry);

		group = next ? model_get(&d->model, &group_kind, next) : NULL;
	}
	return group ? get24(group->entry + MCG_QPS) : d->s.promiscuous_qpn;
}

const struct operation steering_operations[] = {
	{ 0x027, "MGID_HASH", mgid_hash, INBOX | PF_ONLY, mgid_hash_flags },
	{ 0x025, "READ_MCG", read_mcg, OUTBOX | PF_ONLY, read_mcg_flags },
	{ 0x026, "WRITE_MCG", write_mcg, INBOX | PF_ONLY, write_mcg_flags },
	{ 0x065, "FLOW_STEERING_ATTACH", attach, INBOX, attach_flags },
	{ 0x066, "FLOW_STEERING_DETACH", detach, TEARDOWN, detach_flags },
	{},
};
