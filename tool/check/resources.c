// SPDX-License-Identifier: GPL-2.0-only
/* Each lock, each piece of memory and each clean-up call is followed by itself along all paths. */
#include "check/calls.h"
#include "check/searches.h"

#define SUBJECTS_MAX 64

enum state {
	UNTOUCHED,
	TAKEN,
	GIVEN_BACK,
	BORROWED, /* a lock of the caller's, dropped */
	UNKNOWN,
};

struct subject {
	struct flow *flow;
	const char *name;
	int first, end; /* its tokens, at one of its uses */
	bool is_local;
	bool was_freed_more; /* the fix takes a release of it out, so someone else has that duty */
};

static int step_lock(const struct node *node, G_GNUC_UNUSED bool which, int state, void *data)
{
	const struct subject *lock = data;
	const struct code *code = lock->flow->code;

	for (int i = node->first; i < node->end; i++) {
		enum call_kind kind = call_kind_at(code, i);

		if (kind < CALL_LOCK || kind > CALL_UNLOCK || call_lock(code, i) != lock->name)
			continue;
		if (kind == CALL_MAYBE_LOCK ||
		    (kind == CALL_LOCK && (node->kind != NODE_PLAIN || i != node->first))) {
			state = UNKNOWN;
		} else if (kind == CALL_LOCK) {
			if (state == TAKEN && !g_str_has_prefix(lock->name, "rcu"))
				flow_find(lock->flow, node, lock->name, "would be locked twice");
			state = state == BORROWED ? UNTOUCHED : state == TAKEN ? UNKNOWN : TAKEN;
		} else {
			if (state == GIVEN_BACK || state == BORROWED)
				flow_find(lock->flow, node, lock->name, "would be unlocked twice");
			state = state == UNTOUCHED ? BORROWED :
				state == UNKNOWN   ? UNKNOWN :
						     GIVEN_BACK;
		}
	}
	if (node->kind == NODE_RETURN && state == TAKEN)
		flow_find(lock->flow, node, lock->name, "would still be held at a return");
	if (node->kind == NODE_RETURN && state == BORROWED)
		flow_find(lock->flow, node, lock->name, "would be unlocked without being locked");
	return state;
}

/* Whether the subject's own tokens stand here, as a whole expression or its start. */
static bool is_at(const struct subject *subject, int i)
{
	const struct code *code = subject->flow->code;

	for (int k = 0; k < subject->end - subject->first; k++)
		if (token_text(code, i + k) != token_text(code, subject->first + k))
			return false;
	return !token_is_member(code, i);
}

static bool assigns_part(const struct subject *subject, const struct node *node)
{
	const struct code *code = subject->flow->code;

	for (int i = node->first; i < node->end; i++)
		if (token_is_name(code, i) &&
		    code_uses(code, subject->first, subject->end, token_text(code, i)) &&
		    !token_is_member(code, i) &&
		    (token_in(code, i + 1, "= ++ -- += -= ") || token_in(code, i - 1, "++ -- ") ||
		     node->kind == NODE_CHOICE))
			return true;
	return false;
}

static bool fails(const struct code *code, const struct node *node)
{
	return node->guard >= 0 &&
	       token_in(code, node->first + 1, "- err ret rc ERR_PTR ERR_CAST PTR_ERR NULL ");
}

static int use_memory(const struct subject *memory, const struct node *node, int i, int state)
{
	const struct code *code = memory->flow->code;
	int after = i + memory->end - memory->first, argument,
	    call = decl_enclosing_call(code, i, &argument);
	enum call_kind kind = call < 0 ? CALL_OTHER : call_kind_at(code, call);

	if (token_is(code, after, "=")) {
		if (state == TAKEN && token_is(code, after + 1, "NULL"))
			flow_find(memory->flow, node, memory->name,
				  "would be cleared without being freed");
		return call_kind_at(code, after + 1) == CALL_ALLOCATE ? TAKEN : UNTOUCHED;
	}
	if (kind == CALL_FREE && token_is(code, after, ")")) {
		if (state == GIVEN_BACK)
			flow_find(memory->flow, node, memory->name, "would be freed twice");
		return GIVEN_BACK;
	}
	if (state == GIVEN_BACK && token_in(code, after, "-> [ ") &&
	    !token_is(code, i - 2, "sizeof"))
		flow_find(memory->flow, node, memory->name, "would be used after it is freed");
	/* From here on it may be someone else's. */
	if (state == TAKEN &&
	    (kind == CALL_UNDO ||
	     (token_in(code, i - 1, "= return ") && token_in(code, after, "; , ")) ||
	     (token_is(code, i - 1, "&") && call >= 0 && strstr(token_text(code, call), "add"))))
		return UNKNOWN;
	return state;
}

/* Whether the call at this token goes to a function of this file that always frees the subject. */
static bool helper_frees(const struct subject *memory, int call)
{
	const struct code *code = memory->flow->code;
	const struct item *helper = token_is(code, call + 1, "(") && token_is_name(code, call) ?
					    code_item(code, token_text(code, call)) :
					    NULL;
	g_autoptr(GArray) parameters =
		helper && helper->kind == ITEM_FUNCTION && helper != token_item(code, call) ?
			type_parameters(code, helper) :
			NULL;
	bool frees = false;

	if (!parameters || (int)parameters->len != decl_count_arguments(code, call + 1))
		return false;
	for (int i = item_first_token(code, helper); i < item_end_token(code, helper); i++) {
		const struct decl *parameter =
			call_kind_at(code, i) == CALL_FREE && token_unit(code, i)->indent <= 8 ?
				decl_find(parameters, token_text(code, i + 2), -1) :
				NULL;
		int argument = parameter ?
				       decl_argument(code, call + 1,
						     parameter - (struct decl *)parameters->data) :
				       0;

		if (token_is(code, i, "return") ||
		    (token_is(code, i, "=") && token_is(code, i + 1, "NULL")))
			return false;
		frees |= parameter &&
			 memory->name ==
				 text_of("%s%s",
					 tokens_text(code, argument,
						     decl_argument_end(code, argument)),
					 tokens_text(code, i + 3, code_closing(code, i + 1)));
	}
	return frees;
}

static int step_memory(const struct node *node, bool which, int state, void *data)
{
	const struct subject *memory = data;
	const struct code *code = memory->flow->code;
	int first, end;

	if (node->kind == NODE_TEST) {
		bool inverted = paths_subject(code, node, &first, &end);

		if (end - first == memory->end - memory->first && is_at(memory, first))
			return which == inverted ? UNTOUCHED : state;
	}
	if (assigns_part(memory, node) && (!memory->is_local || node->kind == NODE_CHOICE))
		state = UNTOUCHED;
	for (int i = node->first; i < node->end; i++)
		if (is_at(memory, i))
			state = use_memory(memory, node, i, state);
	if (node->kind == NODE_PLAIN && helper_frees(memory, node->first)) {
		if (state == GIVEN_BACK)
			flow_find(memory->flow, node, memory->name, "would be freed twice");
		state = GIVEN_BACK;
	}
	if (node->kind == NODE_RETURN && state == TAKEN && memory->is_local &&
	    !memory->was_freed_more && fails(code, node))
		flow_find(memory->flow, node, memory->name, "would not be freed at a return");
	return state;
}

/* Whether there is something to clean up again after this token. */
static bool renews(const struct subject *undo, int i)
{
	const struct code *code = undo->flow->code;
	const char *name = token_text(code, i);

	if (token_is(code, i + 1, "(") && token_is_name(code, i))
		return call_undoes(token_text(code, undo->first), name) || strstr(name, "get") ||
		       strstr(name, "inc") || strstr(name, "hold");
	return token_is_member(code, i) && token_is(code, i + 1, "=") &&
	       name == token_text(code, undo->end - 2);
}

static int step_undo(const struct node *node, G_GNUC_UNUSED bool which, int state, void *data)
{
	const struct subject *undo = data;

	if (assigns_part(undo, node))
		state = UNTOUCHED;
	for (int i = node->first; i < node->end; i++) {
		if (is_at(undo, i)) {
			if (state == GIVEN_BACK)
				flow_find(undo->flow, node, undo->name, "would be called twice");
			state = GIVEN_BACK;
		} else if (state && renews(undo, i)) {
			state = UNTOUCHED;
		}
	}
	/* What a loop does once in each round is not done twice. */
	for (int which_way = 0; which_way < 2; which_way++)
		if (node->next[which_way] != NOWHERE &&
		    undo->flow->graph->nodes + node->next[which_way] <= node)
			state = UNTOUCHED;
	return state;
}

static int count_releases(const struct flow *flow, const char *name)
{
	const struct node *nodes = flow->graph->nodes;
	int count = 0;

	for (int i = nodes->first; i < nodes[flow->graph->len - 1].end; i++)
		count += call_kind_at(flow->code, i) == CALL_FREE &&
			 tokens_text(flow->code, i + 2, code_closing(flow->code, i + 1)) == name;
	return count;
}

static paths_step read_subject(struct flow *flow, int i, struct subject *subject)
{
	const struct code *code = flow->code;
	int close = code_closing(code, i + 1);
	enum call_kind kind = call_kind_at(code, i);

	*subject = (struct subject){ flow, NULL, i, close + 1, false, false };
	if (kind == CALL_LOCK || kind == CALL_UNLOCK) {
		subject->name = call_lock(code, i);
		return step_lock;
	}
	if (kind == CALL_UNDO && token_unit(code, i)->token == i) {
		subject->name = call_text(code, i);
		return step_undo;
	}
	if (kind == CALL_FREE) {
		subject->first = i + 2;
		subject->end = close;
	} else if (kind == CALL_ALLOCATE && token_is(code, i - 1, "=")) {
		subject->first = type_operand_start(code, i - 2);
		subject->end = i - 1;
	} else {
		return NULL;
	}
	subject->name = tokens_text(code, subject->first, subject->end);
	subject->is_local =
		subject->end == subject->first + 1 &&
		(!token_is(code, subject->first - 1, "*") ||
		 unit_is_declaration(code, token_unit(code, i))) &&
		count_releases(flow, subject->name) + count_releases(flow->other, subject->name);
	subject->was_freed_more =
		flow->is_new &&
		count_releases(flow, subject->name) < count_releases(flow->other, subject->name);
	return subject->first < subject->end ? step_memory : NULL;
}

void flow_search_resources(struct flow *flow)
{
	g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
	g_autoptr(Paths) paths = paths_new(flow->graph, false);
	const struct node *nodes = flow->graph->nodes;

	for (int i = nodes->first;
	     i < nodes[flow->graph->len - 1].end && g_hash_table_size(done) < SUBJECTS_MAX; i++) {
		struct subject subject;
		paths_step step =
			call_kind_at(flow->code, i) ? read_subject(flow, i, &subject) : NULL;

		if (step && g_hash_table_add(done, (char *)subject.name))
			flow->gave_up |= !paths_walk(paths, step, &subject);
	}
}
