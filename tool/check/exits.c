// SPDX-License-Identifier: GPL-2.0-only
/*
 * Error paths form a ladder: what one exit cleans up, and a later one too, every exit between
 * them has to clean up as well. This needs no knowledge of what the calls do.
 */
#include "check/calls.h"
#include "check/searches.h"

struct error_exit {
	const struct node *jump;
	int guard; /* its "if" */
	GHashTable *undoes; /* the text of each call to the token of one */
};

static void exit_clear(gpointer data)
{
	g_hash_table_unref(((struct error_exit *)data)->undoes);
}

static void add_calls(GHashTable *undoes, const struct code *code, int first, int end)
{
	for (int i = first; i < end; i++)
		if (call_kind_at(code, i) >= CALL_FREE)
			g_hash_table_insert(undoes, (char *)call_text(code, i), GINT_TO_POINTER(i));
}

/* Adds what follows the jump. False if that is no plain way out of the function. */
static bool follow(const struct graph *graph, const struct node *jump, GHashTable *undoes)
{
	g_autofree bool *reached = g_new0(bool, graph->len);
	int start = jump - graph->nodes;

	reached[start] = true;
	for (int n = start; n < graph->len; n++) {
		const struct node *node = &graph->nodes[n];

		if (!reached[n])
			continue;
		add_calls(undoes, graph->code, node->first, node->end);
		if (node->kind == NODE_GOTO && node->next[0] <= n)
			return false;
		for (int which = 0; which < 2; which++)
			if (node->next[which] != NOWHERE)
				reached[node->next[which]] = true;
	}
	return true;
}

static bool is_error_exit(const struct code *code, const struct node *node)
{
	return node->reached && node->guard >= 0 &&
	       (node->kind == NODE_GOTO ||
		(node->kind == NODE_RETURN &&
		 token_in(code, node->first + 1,
			  "- err ret rc error status ERR_PTR ERR_CAST PTR_ERR NULL ")));
}

static GArray *find_exits(const struct graph *graph)
{
	GArray *exits = g_array_new(FALSE, FALSE, sizeof(struct error_exit));

	g_array_set_clear_func(exits, exit_clear);
	for (const struct node *node = graph->nodes; node < graph->nodes + graph->len; node++) {
		struct error_exit exit = { node, node->guard, NULL };

		if (!is_error_exit(graph->code, node))
			continue;
		exit.undoes = g_hash_table_new(NULL, NULL);
		add_calls(exit.undoes, graph->code, node->guard, node->first);
		if (follow(graph, node, exit.undoes))
			g_array_append_val(exits, exit);
		else
			exit_clear(&exit);
	}
	return exits;
}

/* The call in this stretch of the function's outermost block that the clean-up at a token undoes, or -1. */
static int find_undone(const struct code *code, int undo, int first, int end)
{
	const char *object = tokens_text(code, undo + 2, decl_argument_end(code, undo + 2));

	for (int i = first; i < end; i++) {
		if (!token_is_name(code, i) || !token_is(code, i + 1, "(") ||
		    token_unit(code, i)->indent > 8)
			continue;
		if (call_undoes(token_text(code, undo), token_text(code, i)) &&
		    (token_is(code, i - 1, "=") ||
		     tokens_text(code, i + 2, decl_argument_end(code, i + 2)) == object))
			return i;
		if (call_kind_at(code, i) == CALL_ALLOCATE && token_is(code, i - 1, "=") &&
		    tokens_text(code, type_operand_start(code, i - 2), i - 1) == object)
			return i;
	}
	return -1;
}

/* Whether the exit is the one for the failure of this very call. */
static bool checks_call(const struct code *code, const struct error_exit *exit, int call)
{
	return code->tokens[exit->guard].unit - code->tokens[call].unit <= 1;
}

static bool is_upstreams(const struct flow *flow, const char *call)
{
	return flow->is_new &&
	       ((flow->check->seen && g_hash_table_contains(flow->check->seen, call)) ||
		flow_count_calls(flow, call) != flow_count_calls(flow->other, call));
}

static void search_skipped(struct flow *flow, const struct error_exit *above,
			   const struct error_exit *exit, const struct error_exit *below)
{
	const struct code *code = flow->code;
	int start = above ? above->jump->end : flow->graph->nodes->first;
	/* If the exit above was not taken, the call that it checks has done its work. */
	int since = above ? token_unit(code, above->guard - 1)->token : start;
	GHashTableIter iter;
	gpointer call, token;

	if (!above && !below)
		return;
	g_hash_table_iter_init(&iter, below ? below->undoes : above->undoes);
	while (g_hash_table_iter_next(&iter, &call, &token)) {
		int undone = find_undone(code, GPOINTER_TO_INT(token), since, exit->guard);
		g_autoptr(GHashTable) done = NULL;

		if (g_hash_table_contains(exit->undoes, call) || is_upstreams(flow, call) ||
		    !((above && g_hash_table_contains(above->undoes, call) &&
		       (below || find_undone(code, GPOINTER_TO_INT(token),
					     flow->graph->nodes->first, above->guard) >= 0)) ||
		      (undone >= 0 && !checks_call(code, exit, undone))))
			continue;
		done = g_hash_table_new(NULL, NULL);
		add_calls(done, code, start, exit->guard);
		if (!g_hash_table_contains(done, call))
			flow_find(flow, exit->jump, call, "would be skipped by an error path");
	}
}

/* What the function does and, even if all goes well, undoes, each exit in between has to undo. */
static void search_bracket(struct flow *flow, const struct error_exit *exit)
{
	const struct code *code = flow->code;
	const struct node *nodes = flow->graph->nodes;

	for (int i = exit->jump->end; i < nodes[flow->graph->len - 1].end; i++) {
		g_autoptr(GHashTable) done = NULL;
		int undone;

		if (token_unit(code, i)->indent > 8)
			continue;
		if (token_in(code, i, "return goto "))
			return;
		undone = call_kind_at(code, i) == CALL_UNDO ?
				 find_undone(code, i, nodes->first, exit->guard) :
				 -1;
		if (undone < 0 ||
		    (token_is(code, undone - 1, "=") && checks_call(code, exit, undone)) ||
		    g_hash_table_contains(exit->undoes, call_text(code, i)) ||
		    is_upstreams(flow, call_text(code, i)))
			continue;
		done = g_hash_table_new(NULL, NULL);
		add_calls(done, code, undone, exit->guard);
		if (!g_hash_table_contains(done, call_text(code, i)))
			flow_find(flow, exit->jump, call_text(code, i),
				  "would be skipped by an error path");
	}
}

static void search_premature(struct flow *flow, const struct error_exit *exit)
{
	const struct node *nodes = flow->graph->nodes;
	GHashTableIter iter;
	gpointer call, token;

	g_hash_table_iter_init(&iter, exit->undoes);
	while (g_hash_table_iter_next(&iter, &call, &token)) {
		int undo = GPOINTER_TO_INT(token);

		if (call_kind_at(flow->code, undo) == CALL_UNDO &&
		    token_unit(flow->code, undo)->indent <= 8 &&
		    find_undone(flow->code, undo, exit->jump->end, undo) >= 0 &&
		    find_undone(flow->code, undo, nodes->first, exit->guard) < 0 &&
		    !is_upstreams(flow, call))
			flow_find(flow, exit->jump, call, "would undo what has not been done yet");
	}
}

/* False for two exits in different branches of one condition. */
static bool leads_to(const struct graph *graph, const struct error_exit *from,
		     const struct error_exit *to)
{
	int start = from->jump - graph->nodes, goal = to->jump - graph->nodes;
	g_autofree bool *reached = g_new0(bool, graph->len);

	while (start && graph->nodes[start - 1].first >= from->guard)
		start--;
	reached[start] = true;
	for (int n = start; n < goal; n++)
		for (int which = 0; which < 2 && reached[n]; which++)
			if (graph->nodes[n].next[which] != NOWHERE)
				reached[graph->nodes[n].next[which]] = true;
	return reached[goal];
}

/* The nearest exit that a run can pass before or, with step 1, after this one. */
static const struct error_exit *neighbour(const struct graph *graph, const GArray *all, int index,
					  int step)
{
	const struct error_exit *exits = (struct error_exit *)all->data;

	for (int i = index + step; i >= 0 && i < (int)all->len; i += step)
		if (leads_to(graph, &exits[MIN(i, index)], &exits[MAX(i, index)]))
			return &exits[i];
	return NULL;
}

void flow_search_exits(struct flow *flow)
{
	g_autoptr(GArray) all = find_exits(flow->graph);
	const struct error_exit *exits = (struct error_exit *)all->data;

	for (unsigned int i = 0; i < all->len; i++) {
		search_skipped(flow, neighbour(flow->graph, all, i, -1), &exits[i],
			       neighbour(flow->graph, all, i, 1));
		search_bracket(flow, &exits[i]);
		search_premature(flow, &exits[i]);
	}
}
