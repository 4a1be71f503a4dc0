// SPDX-License-Identifier: GPL-2.0-only
/* Runs the searches along a function's paths, before and after the fix. */
#include "check/checks.h"
#include "check/searches.h"

struct reach {
	const struct graph *graph;
	bool *reached;
};

static int mark(const struct node *node, G_GNUC_UNUSED bool which, int state, void *data)
{
	const struct reach *reach = data;

	reach->reached[node - reach->graph->nodes] = true;
	return state;
}

/* A condition that was tested just before cannot go the other way now. */
static void search_dead_code(struct flow *flow)
{
	const struct graph *graph = flow->graph;
	g_autoptr(Paths) paths = paths_new(graph, true);
	g_autofree bool *reached = g_new0(bool, graph->len);
	struct reach reach = { graph, reached };

	flow->gave_up |= !paths_walk(paths, mark, &reach);
	for (int n = 0; n < graph->len; n++) {
		const struct node *node = &graph->nodes[n];

		if (node->misleads)
			flow_find(flow, node, "A statement",
				  "would be indented under a condition that does not guard it");
		if (!reached[n] && node->end > node->first &&
		    !token_in(flow->code, node->first, "break fallthrough ") &&
		    !decl_starts(flow->code, node->first))
			flow_find(flow, node, "A statement", "could never run");
	}
}

static void search(struct flow *flow)
{
	flow->findings =
		g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
	search_dead_code(flow);
	flow_search_resources(flow);
	flow_search_exits(flow);
	flow_search_pairs(flow);
}

static int by_text(gconstpointer a, gconstpointer b)
{
	return strcmp(a, b);
}

void check_flow(const struct check *check, const struct item *old, const struct item *new)
{
	g_autoptr(Graph) before = graph_new(check->old, old), after = graph_new(check->new, new);
	struct flow was = { check, check->old, before, NULL, false, NULL, false };
	struct flow is = { check, check->new, after, &was, true, NULL, false };
	g_autoptr(GList) findings = NULL;

	if (before && !after)
		check_fault(check, new->name, FAULT_MISFIT, "would have blocks that do not add up");
	if (!before || !after)
		return;
	was.other = &is;
	search(&was);
	search(&is);
	findings = g_list_sort(g_hash_table_get_keys(is.findings), by_text);
	for (const GList *finding = findings; finding && !was.gave_up && !is.gave_up;
	     finding = finding->next) {
		GHashTable *earlier = g_hash_table_lookup(was.findings, finding->data);
		g_auto(GStrv) parts = g_strsplit(finding->data, "\n", 2);

		if (g_hash_table_size(g_hash_table_lookup(is.findings, finding->data)) >
		    (earlier ? g_hash_table_size(earlier) : 0))
			check_fault(check, intern(parts[0]), FAULT_FLOW, "%s in %s()", parts[1],
				    new->name);
	}
	g_hash_table_unref(was.findings);
	g_hash_table_unref(is.findings);
}
