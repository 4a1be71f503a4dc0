// SPDX-License-Identifier: GPL-2.0-only
#include "c/type.h"

#define CHAIN_MAX 32

/* As count is in "struct { int count; } res;". */
static bool is_in_named_part(const struct code *code, const struct decl *member, int first, int end)
{
	int body = first;

	while (body < end && !token_is(code, body, "{"))
		body++;
	return member->until < code_closing(code, body) && token_is_name(code, member->until + 1) &&
	       !g_str_has_prefix(token_text(code, member->until + 1), "__");
}

bool type_find_member(const struct view *view, const char *type, const char *name,
		      struct decl *member, bool *known)
{
	g_autoptr(GArray) found = view_definitions(view, type);

	*known = found->len;
	for (unsigned int i = 0; i < found->len; i++) {
		const struct code *code = g_array_index(found, struct definition, i).code;
		const struct item *item = g_array_index(found, struct definition, i).item;
		g_autoptr(GArray) members = decl_list(code, item);
		int first = item_first_token(code, item), end = item_end_token(code, item);
		const struct decl *best = NULL;
		bool nested = false;

		/* The outermost: a structure that is defined inside may repeat the name. */
		for (unsigned int m = 0; m < members->len; m++) {
			const struct decl *decl = &g_array_index(members, struct decl, m);

			if (decl->name == name && is_in_named_part(code, decl, first, end))
				nested = true;
			else if (decl->name == name &&
				 (!best || token_unit(code, decl->token)->indent <
						   token_unit(code, best->token)->indent))
				best = decl;
		}
		if (best) {
			*member = *best;
			return true;
		}
		if (nested)
			continue;
		/* A macro may declare it, by name or among a set. */
		for (int t = first; t < end; t++)
			if (!code->tokens[t].cpp && token_is_name(code, t) &&
			    token_in(code, t - 1, "; { ") && token_in(code, t + 1, "; struct } "))
				*known = false;
		for (int t = first; t < end; t++)
			*known &= code->tokens[t].text != name ||
				  token_in(code, t - 1, "struct union enum ");
	}
	return false;
}

static int opening(const struct code *code, int i)
{
	for (int depth = 0; i > 0; i--) {
		depth += token_in(code, i, "] ) ") - token_in(code, i, "[ ( ");
		if (depth <= 0)
			break;
	}
	return i;
}

int type_operand_start(const struct code *code, int last)
{
	for (;;) {
		if (token_in(code, last, "] ) ")) {
			last = opening(code, last);
			if (!token_is_name(code, last - 1) && !token_is(code, last - 1, "]"))
				return last;
			last--;
		} else if (token_is_member(code, last) && last >= 2) {
			last -= 2;
		} else {
			return last;
		}
	}
}

static struct decl type_within(const struct typing *typing, int i, int depth)
{
	const struct code *code = typing->code;
	struct decl type = { 0 }, owner;
	struct definition function;
	const struct decl *local;
	bool known;

	if (depth > CHAIN_MAX)
		return type;
	if (token_is(code, i, "]")) {
		type = type_within(typing, opening(code, i) - 1, depth + 1);
		return type.stars-- ? type : (struct decl){ 0 };
	}
	if (token_is(code, i, ")")) {
		i = opening(code, i) - 1;
		if (token_is_name(code, i) && !token_is_member(code, i) &&
		    !decl_find(typing->locals, token_text(code, i), -1) &&
		    type_find_function(typing->view, token_text(code, i), &function))
			type = type_returned(function.code, function.item);
	} else if (token_is_name(code, i) && !token_is_member(code, i)) {
		local = decl_find(typing->locals, token_text(code, i), typing->foreign ? -1 : i);
		type = local ? *local : type;
	} else if (token_is_name(code, i)) {
		owner = type_within(typing, i - 2, depth + 1);
		if (owner.type)
			type_find_member(typing->view, owner.type, token_text(code, i), &type,
					 &known);
	}
	return type;
}

struct decl type_at(const struct typing *typing, int last)
{
	return type_within(typing, last, 0);
}

struct decl type_of(const struct typing *typing, int first, int end)
{
	int step = token_is(typing->code, first, "&") - token_is(typing->code, first, "*");
	struct decl type = { 0 };

	if (first < end && type_operand_start(typing->code, end - 1) == first + !!step)
		type = type_at(typing, end - 1);
	type.stars += step;
	return type.stars >= 0 ? type : (struct decl){ 0 };
}

GArray *type_parameters(const struct code *code, const struct item *item)
{
	GArray *parameters = g_array_new(FALSE, TRUE, sizeof(struct decl));
	g_autoptr(GArray) decls = decl_parameters(code, item);
	struct signature signature = { 0 };

	decl_signature(code, item, &signature);
	g_array_set_size(parameters, signature.parameters);
	for (int p = 0; p < signature.parameters; p++) {
		int first = decl_argument(code, signature.open, p);

		for (unsigned int d = 0; d < decls->len; d++) {
			const struct decl *decl = &g_array_index(decls, struct decl, d);

			if (decl->token >= first && decl->token < decl_argument_end(code, first))
				g_array_index(parameters, struct decl, p) = *decl;
		}
	}
	return parameters;
}

struct decl type_returned(const struct code *code, const struct item *item)
{
	g_autoptr(GArray) decls = g_array_new(FALSE, FALSE, sizeof(struct decl));

	decl_read(code, item_first_token(code, item), decls);
	if (decls->len && g_array_index(decls, struct decl, 0).name == item->name)
		return g_array_index(decls, struct decl, 0);
	return (struct decl){ 0 };
}

bool type_find_function(const struct view *view, const char *name, struct definition *function)
{
	g_autoptr(GArray) found = view_definitions(view, name);

	for (unsigned int i = found->len; i-- > 0;) {
		*function = g_array_index(found, struct definition, i);
		if (function->item->kind != ITEM_FUNCTION && function->item->kind != ITEM_PROTOTYPE)
			return false;
	}
	return found->len;
}

bool types_clash(const struct decl *given, const struct decl *wanted)
{
	if (given->type && wanted->type)
		return given->type != wanted->type || given->stars != wanted->stars;
	/* A pointer fits a "void *" and a bool. */
	if (given->type && wanted->is_plain)
		return !given->stars || (!wanted->stars && !wanted->is_bool);
	return wanted->type && given->is_plain && !given->stars;
}

const char *type_name(const struct decl *type)
{
	return text_of("%s%s%.*s", type->type ?: "number", type->stars ? " " : "", type->stars,
		       "****");
}
