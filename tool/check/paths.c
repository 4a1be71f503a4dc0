// SPDX-License-Identifier: GPL-2.0-only
#include "check/paths.h"

#include "c/type.h"

#define FACTS_MAX 12
#define VISITS_MAX 200000

/* What a node does to the facts, as one bit for each. */
struct effect {
	guint16 forgets, sets, value;
	guint16 tests;
	bool inverted;
};

struct paths {
	const struct graph *graph;
	struct effect *effects;
};

struct fact {
	int first, end; /* tokens */
	guint64 key;
};

bool paths_subject(const struct code *code, const struct node *test, int *first, int *end)
{
	bool compares = test->end - test->first >= 3 && token_in(code, test->end - 2, "== != ") &&
			token_in(code, test->end - 1, "NULL 0 false ");

	*first = test->first;
	*end = test->end - (compares ? 2 : 0);
	return compares && token_is(code, test->end - 2, "==");
}

static bool has_call(const struct code *code, int first, int end)
{
	for (int i = first; i < end; i++)
		if ((token_is_name(code, i) && token_is(code, i + 1, "(") &&
		     !token_in(code, i,
			       "IS_ERR IS_ERR_OR_NULL IS_ENABLED defined likely unlikely ")) ||
		    token_in(code, i, "++ -- = "))
			return true;
	return false;
}

/* "0 > n" is the same fact as "n < 0". */
static guint64 fact_key(const struct code *code, int first, int end)
{
	for (int i = first; i < end; i = code_closing(code, i) + 1) {
		bool flips = token_in(code, i, "> >= ");

		if (flips || token_in(code, i, "< <= "))
			return key_mix(key_mix(strlen(token_text(code, i)),
					       flips ? tokens_key(code, i + 1, end) :
						       tokens_key(code, first, i)),
				       flips ? tokens_key(code, first, i) :
					       tokens_key(code, i + 1, end));
	}
	return tokens_key(code, first, end);
}

static int find_facts(const struct graph *graph, bool wary, struct fact *facts)
{
	g_autoptr(GHashTable) once = g_hash_table_new(NULL, NULL);
	int count = 0;

	for (int n = 0; n < graph->len && count < FACTS_MAX; n++) {
		struct fact fact;
		bool known = false;

		if (graph->nodes[n].kind != NODE_TEST)
			continue;
		paths_subject(graph->code, &graph->nodes[n], &fact.first, &fact.end);
		fact.key = fact_key(graph->code, fact.first, fact.end);
		for (int i = 0; i < count; i++)
			known |= facts[i].key == fact.key;
		if (known || (wary && has_call(graph->code, fact.first, fact.end)))
			continue;
		/* A plain variable may have been set to a constant. */
		if (!g_hash_table_add(once, (gpointer)(guintptr)fact.key) ||
		    (!wary && fact.end == fact.first + 1))
			facts[count++] = fact;
	}
	return count;
}

static bool mentions(const struct code *code, const struct fact *fact, int token)
{
	for (int i = fact->first; i < fact->end; i++)
		if (token_text(code, i) == token_text(code, token) &&
		    token_is_member(code, i) == token_is_member(code, token))
			return true;
	return false;
}

/* Whether the token is changed here, or handed to something that could change it. */
static bool is_written(const struct code *code, const struct node *node, int i)
{
	int argument, call = decl_enclosing_call(code, i, &argument);
	int last = token_is(code, i + 1, "[") ? code_closing(code, i + 1) : i;

	return token_in(code, last + 1, "= += -= |= &= ^= <<= >>= *= /= ++ -- ") ||
	       token_in(code, type_operand_start(code, i) - 1, "++ -- ") ||
	       (token_is(code, type_operand_start(code, i) - 1, "&") &&
		!token_is(code, i + 1, "->") &&
		token_in(code, type_operand_start(code, i) - 2, "( , = ")) ||
	       (call >= 0 && token_in(code, i + 1, ", ) ") &&
		(node->kind == NODE_CHOICE || name_is_upper(token_text(code, call)) ||
		 strstr(token_text(code, call), "poll") ||
		 token_in(code, call, "swap do_div get_user xchg ")) &&
		!token_in(code, call,
			  "IS_ERR IS_ERR_OR_NULL PTR_ERR ERR_PTR WARN_ON WARN_ON_ONCE "));
}

static void note_constant(const struct code *code, const struct node *node, const struct fact *fact,
			  int bit, struct effect *effect)
{
	for (int sign = node->first + 1; sign < node->end; sign++) {
		int start = sign - (fact->end - fact->first),
		    value = sign + 1 + token_is(code, sign + 1, "-");

		if (!token_is(code, sign, "=") || start < node->first ||
		    token_in(code, start - 1, ". -> ") ||
		    tokens_key(code, start, sign) != fact->key ||
		    !token_in(code, value + 1, "; , "))
			continue;
		if (token_in(code, value, "0 NULL false ")) {
			effect->sets |= bit;
		} else if (token_in(code, value, "true 1 ") ||
			   (value > sign + 1 && name_is_upper(token_text(code, value)))) {
			effect->sets |= bit;
			effect->value |= bit;
		}
	}
}

static struct effect effect_of(const struct graph *graph, const struct node *node,
			       const struct fact *facts, int count, bool wary)
{
	const struct code *code = graph->code;
	struct effect effect = { 0 };
	int first, end;

	effect.inverted = node->kind == NODE_TEST && paths_subject(code, node, &first, &end);
	for (int f = 0; f < count; f++) {
		if (node->kind == NODE_TEST && fact_key(code, first, end) == facts[f].key)
			effect.tests = 1 << f;
		for (int i = node->first; i < node->end; i++)
			if (token_is_name(code, i) && mentions(code, &facts[f], i) &&
			    is_written(code, node, i))
				effect.forgets |= 1 << f;
		if (wary && facts[f].end > facts[f].first + 1 &&
		    has_call(code, node->first, node->end))
			for (int i = facts[f].first; i < facts[f].end; i++)
				effect.forgets |= token_in(code, i, "-> . [ * ") << f;
		if (node->kind == NODE_PLAIN)
			note_constant(code, node, &facts[f], 1 << f, &effect);
	}
	return effect;
}

struct paths *paths_new(const struct graph *graph, bool wary)
{
	struct paths *paths = g_new(struct paths, 1);
	struct fact facts[FACTS_MAX];
	int count = find_facts(graph, wary, facts);

	*paths = (struct paths){ graph, g_new(struct effect, graph->len) };
	for (int n = 0; n < graph->len; n++)
		paths->effects[n] = effect_of(graph, &graph->nodes[n], facts, count, wary);
	return paths;
}

void paths_free(struct paths *paths)
{
	if (paths)
		g_free(paths->effects);
	g_free(paths);
}

struct visit {
	int node, state;
	guint16 known, value;
};

bool paths_walk(const struct paths *paths, paths_step step, void *data)
{
	g_autoptr(GHashTable) seen =
		g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
	g_autoptr(GArray) stack = g_array_new(FALSE, TRUE, sizeof(struct visit));

	g_array_set_size(stack, 1);
	while (stack->len && g_hash_table_size(seen) < VISITS_MAX) {
		struct visit at = g_array_index(stack, struct visit, stack->len - 1);
		const struct node *node = &paths->graph->nodes[at.node];
		const struct effect *effect = &paths->effects[at.node];

		g_array_set_size(stack, stack->len - 1);
		at.known = (at.known & ~effect->forgets) | effect->sets;
		at.value = ((at.value & ~effect->sets) | effect->value) & at.known;
		for (int which = 0;
		     which < 1 + (node->kind == NODE_TEST || node->kind == NODE_CHOICE); which++) {
			guint16 value = which != effect->inverted ? effect->tests : 0;
			struct visit next = { node->next[which], 0, at.known | effect->tests,
					      at.value | value };
			gint64 *key;

			if ((at.known & effect->tests) && (at.value & effect->tests) != value)
				continue;
			next.state = step(node, which, at.state, data);
			if (next.node == NOWHERE)
				continue;
			key = g_new(gint64, 1);
			*key = key_mix(key_mix(0, next.node), (guint64)next.state << 32 |
								      (guint32)next.known << 16 |
								      next.value);
			if (g_hash_table_add(seen, key))
				g_array_append_val(stack, next);
		}
	}
	return !stack->len;
}
