// SPDX-License-Identifier: GPL-2.0-only
#include "c/graph.h"

#define NESTING_MAX 200

/* The edges that lead to whatever comes next: a list of 2 * node + which of its two. */
typedef GSList edges;

struct loop {
	edges *breaks, *continues;
};

struct parser {
	const struct code *code;
	int at, end, depth, guard;
	GArray *nodes;
	GHashTable *labels; /* to their nodes */
	edges *open;
	edges **breaks, **continues;
	edges **cases; /* what no case so far has taken */
	bool has_default, failed;
};

static struct node *node_at(const struct parser *p, int i)
{
	return &g_array_index(p->nodes, struct node, i);
}

static edges *edge(int node, bool which)
{
	return g_slist_prepend(NULL, GINT_TO_POINTER(2 * node + which));
}

static void lead_to(struct parser *p, edges *from, int to)
{
	for (const edges *e = from; e; e = e->next)
		node_at(p, GPOINTER_TO_INT(e->data) / 2)->next[GPOINTER_TO_INT(e->data) % 2] = to;
	g_slist_free(from);
}

static edges *take(struct parser *p)
{
	return g_steal_pointer(&p->open);
}

static void join(struct parser *p, edges *more)
{
	p->open = g_slist_concat(more, p->open);
}

static int add(struct parser *p, enum node_kind kind, int first, int end)
{
	struct node node = { kind, first, end, { NOWHERE, NOWHERE }, p->guard, false, false };
	int index = p->nodes->len;

	g_array_append_val(p->nodes, node);
	lead_to(p, take(p), index);
	p->open = edge(index, false);
	return index;
}

static int find_operator(const struct code *code, int i, int end, const char *operators)
{
	while (i < end && !token_in(code, i, operators))
		i = code_closing(code, i) + 1;
	return MIN(i, end);
}

/* Leaves the edges for true open, and returns those for false. */
static edges *condition(struct parser *p, int first, int end)
{
	const struct code *code = p->code;
	bool plain = find_operator(code, first, end, "? , = ") == end && p->depth < NESTING_MAX;
	int either = find_operator(code, first, end, "|| ");
	int both = find_operator(code, first, end, "&& ");
	int skip = token_in(code, first, "likely unlikely WARN_ON WARN_ON_ONCE "), node;
	edges *yes, *no;

	p->depth++;
	if (plain && either < end) {
		no = condition(p, first, either);
		yes = take(p);
		join(p, no);
		no = condition(p, either + 1, end);
		join(p, yes);
	} else if (plain && both < end) {
		no = condition(p, first, both);
		no = g_slist_concat(no, condition(p, both + 1, end));
	} else if (plain && token_is(code, first + skip, "(") &&
		   code_closing(code, first + skip) == end - 1) {
		no = condition(p, first + skip + 1, end - 1);
	} else if (plain && token_is(code, first, "!") &&
		   find_operator(code, first, end, "== != < > <= >= & | ^ ") == end) {
		yes = condition(p, first + 1, end);
		no = take(p);
		join(p, yes);
	} else if (end == first || (end == first + 1 && token_in(code, first, "1 true "))) {
		no = NULL;
	} else if (end == first + 1 && token_in(code, first, "0 false ")) {
		no = take(p);
	} else {
		node = add(p, NODE_TEST, first, end);
		no = take(p);
		join(p, edge(node, true));
	}
	p->depth--;
	return no;
}

/* Passes the brackets at the parser's place, and returns the closing one. */
static int brackets(struct parser *p)
{
	int close = code_closing(p->code, p->at);

	p->failed |= !token_is(p->code, p->at, "(") || close >= p->end;
	p->at = close + 1;
	return MIN(close, p->end);
}

static void statement(struct parser *p);

static void body(struct parser *p, int guard)
{
	const struct code *code = p->code;
	int outer = p->guard, first = p->at, count;

	p->guard = guard;
	statement(p);
	p->guard = outer;
	if (p->failed || p->at >= p->end || token_in(code, first, "{ if ") ||
	    token_in(code, p->at, "} else while ") || code->tokens[p->at].cpp ||
	    code->tokens[first].row == code->tokens[first - 1].row ||
	    token_unit(code, p->at)->indent != token_unit(code, first)->indent)
		return;
	count = add(p, NODE_PLAIN, p->at, p->at);
	node_at(p, count)->misleads = true;
}

static void loop_body(struct parser *p, struct loop *loop, bool is_switch)
{
	edges **breaks = p->breaks, **continues = p->continues;

	p->breaks = &loop->breaks;
	if (!is_switch)
		p->continues = &loop->continues;
	body(p, -1);
	p->breaks = breaks;
	p->continues = continues;
	join(p, loop->continues);
}

static void parse_if(struct parser *p)
{
	int word = p->at++;
	edges *no = condition(p, word + 2, brackets(p)), *after;

	body(p, word);
	after = take(p);
	join(p, no);
	if (token_is(p->code, p->at, "else") && !p->code->tokens[p->at].cpp)
		body(p, p->at++);
	join(p, after);
}

/* while, for, and an iterator macro. */
static void parse_loop(struct parser *p)
{
	int word = p->at++, close = brackets(p), first = word + 2, end = close, head;
	struct loop loop = { 0 };
	edges *no;

	if (token_is(p->code, word, "for")) {
		first = find_operator(p->code, first, close, "; ") + 1;
		end = find_operator(p->code, first, close, "; ");
		p->failed |= end >= close;
		add(p, NODE_PLAIN, word + 2, first - 1);
	}
	if (token_is_name(p->code, word)) {
		head = add(p, NODE_CHOICE, word, close + 1);
		no = take(p);
		join(p, edge(head, true));
	} else {
		head = add(p, NODE_PLAIN, first, first);
		no = condition(p, MIN(first, end), end);
	}
	loop_body(p, &loop, false);
	if (end + 1 < close)
		add(p, NODE_PLAIN, end + 1, close);
	/* scoped_guard() runs its body once. */
	if (g_str_has_prefix(token_text(p->code, word), "scoped_"))
		g_slist_free(g_steal_pointer(&no));
	else
		lead_to(p, take(p), head);
	join(p, no);
	join(p, loop.breaks);
}

static void parse_do(struct parser *p)
{
	int head = add(p, NODE_PLAIN, p->at, p->at), first, close;
	struct loop loop = { 0 };
	edges *no;

	p->at++;
	loop_body(p, &loop, false);
	p->failed |= !token_is(p->code, p->at++, "while");
	first = p->at + 1;
	close = brackets(p);
	no = condition(p, MIN(first, close), close);
	lead_to(p, take(p), head);
	join(p, no);
	join(p, loop.breaks);
	p->at++;
}

static void parse_switch(struct parser *p)
{
	edges **outer = p->cases, *rest;
	bool had_default = p->has_default;
	int first = ++p->at;
	struct loop loop = { 0 };

	add(p, NODE_PLAIN, first, brackets(p));
	rest = take(p);
	p->cases = &rest;
	p->has_default = false;
	loop_body(p, &loop, true);
	if (p->has_default)
		g_slist_free(rest);
	else
		join(p, rest);
	join(p, loop.breaks);
	p->cases = outer;
	p->has_default = had_default;
}

static void parse_case(struct parser *p)
{
	edges *above = take(p);
	int node;

	p->failed |= !p->cases;
	p->has_default |= token_is(p->code, p->at, "default");
	if (p->cases) {
		join(p, *p->cases);
		node = add(p, NODE_CHOICE, p->at, p->at);
		*p->cases = take(p);
		join(p, edge(node, true));
	}
	join(p, above);
	p->at = find_operator(p->code, p->at, p->end, ": ") + 1;
}

static bool at_directive(const struct parser *p, const char *words)
{
	return p->at < p->end && p->code->tokens[p->at].cpp && token_in(p->code, p->at + 1, words);
}

static void statements(struct parser *p)
{
	while (!p->failed && p->at < p->end && !token_is(p->code, p->at, "}") &&
	       !at_directive(p, "elif else endif "))
		statement(p);
}

static void parse_directive(struct parser *p)
{
	edges *after = NULL, *rest;

	if (!at_directive(p, "if ifdef ifndef ")) {
		p->at = unit_last(token_unit(p->code, p->at)) + 1;
		return;
	}
	rest = take(p);
	do {
		int end = unit_last(token_unit(p->code, p->at)) + 1;

		join(p, g_steal_pointer(&rest));
		if (!at_directive(p, "else ")) {
			int node = add(p, NODE_TEST, p->at + 2, end);

			rest = take(p);
			join(p, edge(node, true));
		}
		p->at = end;
		statements(p);
		after = g_slist_concat(after, take(p));
	} while (!p->failed && at_directive(p, "elif else "));
	join(p, g_slist_concat(after, rest));
	p->failed |= !at_directive(p, "endif ");
	p->at += 2;
}

static void parse_simple(struct parser *p)
{
	const struct code *code = p->code;
	int first = p->at, end = find_operator(code, first, p->end, "; } if else for ");
	edges **jump = token_is(code, first, "break") ? p->breaks : p->continues;

	p->failed |= !token_is(code, end, ";");
	p->at = end + 1;
	add(p,
	    token_is(code, first, "return") ? NODE_RETURN :
	    token_is(code, first, "goto")   ? NODE_GOTO :
					      NODE_PLAIN,
	    first, end);
	if (token_in(code, first, "break continue ") && jump)
		*jump = g_slist_concat(take(p), *jump);
	else if (token_in(code, first, "return goto BUG unreachable "))
		g_slist_free(take(p));
	else
		p->failed |= token_in(code, first, "break continue ");
}

static bool is_iterator(const struct code *code, int i)
{
	int after = token_is_name(code, i) && token_is(code, i + 1, "(") ?
			    code_closing(code, i + 1) + 1 :
			    -1;

	return token_in(code, after, "{ if for while switch do return ( ++ ") ?
		       !token_in(code, after, "( ++ ") :
		       token_is_name(code, after);
}

static void statement(struct parser *p)
{
	const struct code *code = p->code;

	if (p->failed || p->at >= p->end || ++p->depth > NESTING_MAX) {
		p->failed = true;
		return;
	}
	if (code->tokens[p->at].cpp) {
		parse_directive(p);
	} else if (token_is(code, p->at, "{")) {
		p->at++;
		statements(p);
		p->failed |= !token_is(code, p->at++, "}");
	} else if (token_is(code, p->at, "if")) {
		parse_if(p);
	} else if (token_in(code, p->at, "while for ") || is_iterator(code, p->at)) {
		parse_loop(p);
	} else if (token_is(code, p->at, "do")) {
		parse_do(p);
	} else if (token_is(code, p->at, "switch")) {
		parse_switch(p);
	} else if (token_in(code, p->at, "case default ")) {
		parse_case(p);
	} else if (token_is_name(code, p->at) && token_is(code, p->at + 1, ":")) {
		g_hash_table_insert(p->labels, (char *)token_text(code, p->at),
				    GINT_TO_POINTER(add(p, NODE_PLAIN, p->at, p->at)));
		p->at += 2;
	} else {
		parse_simple(p);
	}
	p->depth--;
}

static void mark_reached(struct graph *graph)
{
	g_autofree int *queue = g_new0(int, graph->len);

	graph->nodes[0].reached = true;
	for (int head = 0, tail = 1; head < tail; head++) {
		for (int which = 0; which < 2; which++) {
			int next = graph->nodes[queue[head]].next[which];

			if (next != NOWHERE && !graph->nodes[next].reached) {
				graph->nodes[next].reached = true;
				queue[tail++] = next;
			}
		}
	}
}

struct graph *graph_new(const struct code *code, const struct item *item)
{
	g_autoptr(GHashTable) labels = g_hash_table_new(NULL, NULL);
	struct parser p = { .code = code, .labels = labels, .guard = -1 };
	struct graph *graph;

	if (!item || item->kind != ITEM_FUNCTION || item->headless)
		return NULL;
	p.end = item_end_token(code, item);
	p.at = find_operator(code, item_first_token(code, item), p.end, "{ ");
	p.nodes = g_array_new(FALSE, FALSE, sizeof(struct node));
	add(&p, NODE_PLAIN, p.at, p.at);
	statement(&p);
	add(&p, NODE_RETURN, p.end - 1, p.end - 1);
	g_slist_free(take(&p));
	graph = g_new(struct graph, 1);
	*graph = (struct graph){ code, NULL, p.nodes->len };
	graph->nodes = (struct node *)g_array_free(p.nodes, FALSE);
	if (p.failed || p.at < p.end - 1) {
		graph_free(graph);
		return NULL;
	}
	for (struct node *node = graph->nodes; node < graph->nodes + graph->len; node++)
		if (node->kind == NODE_GOTO)
			node->next[0] =
				GPOINTER_TO_INT(g_hash_table_lookup(labels, token_text(code, node->first + 1))) ?:
					NOWHERE;
	mark_reached(graph);
	return graph;
}

void graph_free(struct graph *graph)
{
	if (graph)
		g_free(graph->nodes);
	g_free(graph);
}

bool graph_is_dead(const struct graph *graph, int token)
{
	for (int i = 0; graph && i < graph->len; i++)
		if (graph->nodes[i].first <= token && token < graph->nodes[i].end)
			return !graph->nodes[i].reached;
	return false;
}
