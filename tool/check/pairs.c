// SPDX-License-Identifier: GPL-2.0-only
/* Locks and memory come in families, and this tree may use another one than upstream. */
#include "check/calls.h"
#include "check/searches.h"

static const char *first_argument(const struct code *code, int call)
{
	return tokens_text(code, call + 2, decl_argument_end(code, call + 2));
}

static bool can_free(const char *release, const char *allocator)
{
	if (g_str_has_prefix(allocator, "devm_k"))
		return false;
	if (g_str_has_prefix(allocator, "kv"))
		return !word_in(release, "kfree vfree ");
	return strcmp(release, *allocator == 'v' ? "kfree" : "vfree") != 0;
}

static void search_allocator(struct flow *flow, const struct node *node, int release)
{
	const struct code *code = flow->code;
	const char *memory = first_argument(code, release), *allocator = NULL;

	for (int i = flow->graph->nodes->first; i < release; i++) {
		if (!token_is(code, i - 1, "=") ||
		    (call_kind_at(code, i) != CALL_ALLOCATE &&
		     !g_str_has_prefix(token_text(code, i), "devm_k")) ||
		    tokens_text(code, type_operand_start(code, i - 2), i - 1) != memory)
			continue;
		if (can_free(token_text(code, release), token_text(code, i)))
			return;
		allocator = token_text(code, i);
	}
	if (allocator)
		flow_find(flow, node, memory,
			  text_of("comes from %s(), and would go to %s()", allocator,
				  token_text(code, release)));
}

/* What a spin lock's call does to interrupts. */
static const char *masking(const char *name)
{
	if (strstr(name, "_irqsave") || strstr(name, "_irqrestore"))
		return "save";
	return strstr(name, "_irq") ? "irq" : strstr(name, "_bh") ? "bh" : "";
}

static void search_masking(struct flow *flow, const struct node *node, int unlock)
{
	const struct code *code = flow->code;
	const char *taken = NULL;

	for (int i = flow->graph->nodes->first; i < unlock; i++) {
		if (call_kind_at(code, i) != CALL_LOCK ||
		    call_lock(code, i) != call_lock(code, unlock))
			continue;
		if (!strcmp(masking(token_text(code, i)), masking(token_text(code, unlock))))
			return;
		taken = token_text(code, i);
	}
	if (taken)
		flow_find(flow, node, token_text(code, unlock),
			  text_of("would follow %s()", taken));
}

static void search_lock_type(struct flow *flow, const struct node *node, int lock)
{
	const struct code *code = flow->code;
	g_autoptr(GArray) locals = decl_list(code, token_item(code, lock));
	struct typing typing = { flow->is_new ? flow->check->view : flow->check->old_view, code,
				 locals, false };
	const char *type = type_of(&typing, lock + 2, decl_argument_end(code, lock + 2)).type;
	const char *name = token_text(code, lock);

	if (type && ((g_str_has_prefix(name, "mutex_") && strcmp(type, "struct mutex") != 0) ||
		     (g_str_has_prefix(name, "spin_") && strcmp(type, "spinlock_t") != 0)))
		flow_find(flow, node, name, text_of("would get a %s", type));
}

/* Whether the lock was taken above this token, in its function's outermost block, and is held still. */
static bool is_held_at(const struct code *code, int token, const char *lock)
{
	for (int i = token; i > item_first_token(code, token_item(code, token)); i--)
		if ((call_kind_at(code, i) == CALL_LOCK || call_kind_at(code, i) == CALL_UNLOCK) &&
		    call_lock(code, i) == lock)
			return call_kind_at(code, i) == CALL_LOCK &&
			       token_unit(code, i)->indent <= 8;
	return false;
}

static void search_callers(struct flow *flow, const struct node *node, int lock)
{
	const struct code *code = flow->code;
	const struct item *own = token_item(code, lock);
	const char *name = call_lock(code, lock), *owner = token_text(code, lock + 3);

	if (!token_is(code, lock + 2, "&") || token_unit(code, lock)->indent > 8 ||
	    strstr(token_text(code, lock), "read"))
		return;
	for (int i = flow->graph->nodes->first; i < lock; i++)
		if (call_kind_at(code, i) == CALL_UNLOCK && call_lock(code, i) == name)
			return;
	for (int i = 0; i < code->n_tokens; i++)
		if (token_text(code, i) == own->name && token_is(code, i + 1, "(") &&
		    token_item(code, i) != own &&
		    code_uses(code, i, code_closing(code, i + 1), owner) &&
		    is_held_at(code, i, name))
			flow_find(flow, node, name,
				  text_of("is held by the caller %s(), and would be locked again",
					  token_item(code, i)->name));
}

void flow_search_pairs(struct flow *flow)
{
	for (const struct node *node = flow->graph->nodes;
	     node < flow->graph->nodes + flow->graph->len; node++) {
		enum call_kind kind = node->first < node->end ?
					      call_kind_at(flow->code, node->first) :
					      CALL_OTHER;

		if (kind == CALL_FREE)
			search_allocator(flow, node, node->first);
		if (kind == CALL_UNLOCK)
			search_masking(flow, node, node->first);
		if (kind == CALL_LOCK) {
			search_lock_type(flow, node, node->first);
			search_callers(flow, node, node->first);
		}
	}
}
