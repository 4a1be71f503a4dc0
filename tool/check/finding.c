// SPDX-License-Identifier: GPL-2.0-only
#include "check/finding.h"

#include "check/calls.h"

void flow_find(struct flow *flow, const struct node *node, const char *name, const char *why)
{
	g_autofree char *text = g_strconcat(name, "\n", why, NULL);
	GHashTable *nodes = g_hash_table_lookup(flow->findings, intern(text));

	if (!nodes) {
		nodes = g_hash_table_new(NULL, NULL);
		g_hash_table_insert(flow->findings, (char *)intern(text), nodes);
	}
	g_hash_table_add(nodes, (gpointer)node);
}

int flow_count_calls(const struct flow *flow, const char *text)
{
	const struct node *nodes = flow->graph->nodes;
	int count = 0;

	for (int i = nodes->first; i < nodes[flow->graph->len - 1].end; i++)
		count += call_kind_at(flow->code, i) && call_text(flow->code, i) == text;
	return count;
}
