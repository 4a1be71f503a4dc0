// SPDX-License-Identifier: GPL-2.0-only
/* Values of the wrong type: passed, assigned, compared or returned. */
#include "check/checks.h"

struct function {
	struct typing typing;
	const struct item *item;
	GHashTable *found; /* name and sentence */
};

static void note(const struct function *f, const char *name, const char *how,
		 const struct decl *given, const struct decl *wanted)
{
	g_autofree char *why = NULL;

	if (!types_clash(given, wanted))
		return;
	why = g_strdup_printf("%s a %s in this tree, and would get a %s", how, type_name(wanted),
			      type_name(given));
	g_hash_table_insert(f->found, (char *)intern(why), (char *)name);
}

static void find_in_call(const struct function *f, int name)
{
	const struct code *code = f->typing.code;
	g_autoptr(GArray) parameters = NULL;
	struct definition callee;

	if (decl_find(f->typing.locals, token_text(code, name), name) ||
	    !type_find_function(f->typing.view, token_text(code, name), &callee))
		return;
	parameters = type_parameters(callee.code, callee.item);
	for (int i = 0; i < MIN((int)parameters->len, decl_count_arguments(code, name + 1)); i++) {
		int first = decl_argument(code, name + 1, i);
		struct decl given = type_of(&f->typing, first, decl_argument_end(code, first));

		note(f, token_text(code, name), "takes", &given,
		     &g_array_index(parameters, struct decl, i));
	}
}

static void find_in_assignment(const struct function *f, int sign)
{
	const struct code *code = f->typing.code;
	const struct decl *declared = decl_find(f->typing.locals, token_text(code, sign - 1), sign);
	int start = type_operand_start(code, sign - 1);
	struct decl given = type_of(&f->typing, sign + 1, decl_argument_end(code, sign + 1));
	struct decl wanted =
		declared && declared->token == sign - 1 ?
			*declared :
			type_of(&f->typing, start - token_is(code, start - 1, "*"), sign);

	note(f, token_text(code, sign - 1), "is", &given, &wanted);
}

static void find_in_comparison(const struct function *f, int sign)
{
	const struct code *code = f->typing.code;
	const struct decl *local =
		token_is_member(code, sign - 1) ?
			NULL :
			decl_find(f->typing.locals, token_text(code, sign - 1), sign);

	if (local && !local->stars && token_is(code, sign + 1, "0") &&
	    token_in(code, sign - 2, "( || && ") &&
	    (token_in(code, local->token - 1, "u8 u16 u32 u64 size_t unsigned ") ||
	     token_is(code, local->token - 2, "unsigned")))
		g_hash_table_insert(f->found,
				    (char *)intern("is unsigned in this tree, and never below 0"),
				    (char *)local->name);
}

static void find_in_return(const struct function *f, int keyword, const struct decl *returned)
{
	const struct code *code = f->typing.code;
	struct decl given = type_of(&f->typing, keyword + 1, decl_argument_end(code, keyword + 1));

	note(f, f->item->name, "returns", &given, returned);
	if (token_is(code, keyword + 1, "-") && name_is_upper(token_text(code, keyword + 2)) &&
	    (returned->stars || returned->is_bool))
		g_hash_table_insert(f->found,
				    (char *)intern("returns no error numbers in this tree"),
				    (char *)f->item->name);
}

static bool had_statement(const struct check *check, const struct item *old, guint64 key)
{
	for (int u = old->unit; u < old->end; u++)
		if (check->old->statements.at[u].key == key)
			return true;
	return false;
}

static GHashTable *find_clashes(const struct check *check, const struct item *item,
				const struct item *except, bool is_new)
{
	const struct code *code = is_new ? check->new : check->old;
	g_autoptr(GArray) locals = decl_list(code, item);
	struct function f = { { is_new ? check->view : check->old_view, code, locals, false },
			      item,
			      g_hash_table_new(NULL, NULL) };
	struct decl returned = type_returned(code, item);

	for (int u = item->unit + 1; u < item->end; u++) {
		const struct unit *unit = &code->statements.at[u];

		if (except && had_statement(check, except, unit->key))
			continue;
		for (int i = unit->token; i <= unit_last(unit) && !code->tokens[i].cpp; i++) {
			if (token_is_name(code, i) && token_is(code, i + 1, "(") &&
			    !token_is_member(code, i))
				find_in_call(&f, i);
			if (token_is(code, i, "=") && token_is_name(code, i - 1))
				find_in_assignment(&f, i);
			if (token_is(code, i, "<"))
				find_in_comparison(&f, i);
			if (token_is(code, i, "return"))
				find_in_return(&f, i, &returned);
		}
	}
	return f.found;
}

static bool declarations_changed(const struct check *check, const struct item *old,
				 const struct item *new)
{
	g_autoptr(GArray) before = decl_list(check->old, old), after = decl_list(check->new, new);

	for (unsigned int i = 0; i < after->len; i++) {
		const struct decl *is = &g_array_index(after, struct decl, i),
				  *was = decl_find(before, is->name, -1);

		if (was && (was->type != is->type || was->stars != is->stars))
			return true;
	}
	return false;
}

void check_types(const struct check *check, const struct item *old, const struct item *new)
{
	g_autoptr(GHashTable) after = find_clashes(
		check, new, old && !declarations_changed(check, old, new) ? old : NULL, true);
	g_autoptr(GHashTable) before =
		old && g_hash_table_size(after) ? find_clashes(check, old, NULL, false) : NULL;
	GHashTableIter iter;
	gpointer why, name;

	g_hash_table_iter_init(&iter, after);
	while (g_hash_table_iter_next(&iter, &why, &name))
		if (!before || g_hash_table_lookup(before, why) != name)
			check_fault(check, name, FAULT_MISFIT, "%s", (char *)why);
}
