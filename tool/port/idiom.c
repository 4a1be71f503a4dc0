// SPDX-License-Identifier: GPL-2.0-only
/* Spellings that changed all over the kernel at once, with no change in meaning. */
#include "port/decl.h"
#include "port/plan.h"
#include "port/result.h"

struct idioms {
	struct plan *plan;
	const char *path;
};

/* Until 6.13 the macro itself turned the namespace into a string. */
static int tree_quotes_namespaces(const struct idioms *idioms)
{
	g_autoptr(GArray) found =
		view_definitions(plan_view(idioms->plan, idioms->path), intern("EXPORT_SYMBOL_NS"));

	for (unsigned int i = 0; i < found->len; i++) {
		const struct definition *macro = &g_array_index(found, struct definition, i);

		for (int t = macro->token; t < item_end_token(macro->code, macro->item); t++)
			if (token_in(macro->code, t, "# __stringify "))
				return false;
	}
	return found->len ? true : -1;
}

static const char *respell_namespace(const struct idioms *idioms, const struct code *code,
				     int token)
{
	const char *text = code->tokens[token].text;
	bool quoted = *text == '"';
	g_autofree char *other = NULL;
	int argument, call = decl_enclosing_call(code, token, &argument);

	if (!token_in(code, call, "EXPORT_SYMBOL_NS EXPORT_SYMBOL_NS_GPL MODULE_IMPORT_NS ") ||
	    (quoted ? strlen(text) < 3 : !token_is_name(code, token)) ||
	    tree_quotes_namespaces(idioms) != !quoted)
		return NULL;
	say(idioms->plan->result->notes, "Symbol namespaces are %s in this kernel.",
	    quoted ? "not quoted" : "quoted");
	other = quoted ? g_strndup(text + 1, strlen(text) - 2) : g_strdup_printf("\"%s\"", text);
	return intern(other);
}

/* Typed allocators and what they stand for. The object is the first argument, then any count. */
static const struct allocator {
	const char *name, *plain;
	bool counted;
} allocators[] = {
	{ "kmalloc_obj", "kmalloc", false },	     { "kzalloc_obj", "kzalloc", false },
	{ "kvmalloc_obj", "kvmalloc", false },	     { "kvzalloc_obj", "kvzalloc", false },
	{ "kmalloc_objs", "kmalloc_array", true },   { "kzalloc_objs", "kcalloc", true },
	{ "kvmalloc_objs", "kvmalloc_array", true }, { "kvzalloc_objs", "kvcalloc", true },
};

static const struct allocator *missing_allocator(const struct idioms *idioms,
						 const struct code *code, int call)
{
	for (size_t i = 0; i < G_N_ELEMENTS(allocators); i++) {
		const struct view *view;

		if (!token_is(code, call, allocators[i].name) || !token_is(code, call + 1, "("))
			continue;
		view = plan_view(idioms->plan, idioms->path);
		if (!view->blind && !view_mentions(view, token_text(code, call)) &&
		    code_closing(code, call + 1) < code->n_tokens &&
		    code->tokens[code_closing(code, call + 1)].row == code->tokens[call].row)
			return &allocators[i];
	}
	return NULL;
}

static const char *respell_allocator(const struct allocator *allocator, const struct code *code,
				     int call)
{
	int close = code_closing(code, call + 1), from = code->tokens[call + 1].offset + 1;
	g_autoptr(GPtrArray) arguments = g_ptr_array_new_with_free_func(g_free);
	unsigned int needed = 1 + allocator->counted;
	g_autofree char *text = NULL;

	for (int i = call + 2; i <= close; i = code_closing(code, i) + 1) {
		if (i < close && !token_is(code, i, ","))
			continue;
		g_ptr_array_add(arguments, g_strstrip(g_strndup(code->text + from,
								code->tokens[i].offset - from)));
		from = code->tokens[i].offset + 1;
	}
	while (arguments->len <= needed)
		g_ptr_array_add(arguments, g_strdup("GFP_KERNEL"));
	text = g_strdup_printf("%s(%s%ssizeof(%s), %s)", allocator->plain,
			       allocator->counted ? (char *)arguments->pdata[1] : "",
			       allocator->counted ? ", " : "", (char *)arguments->pdata[0],
			       (char *)arguments->pdata[needed]);
	return intern(text);
}

static const char *respell(const struct code *code, int token, void *data)
{
	const struct idioms *idioms = data;
	const struct allocator *allocator = missing_allocator(idioms, code, token);

	if (allocator) {
		say(idioms->plan->result->notes, "This kernel has no %s(); %s() does the same.",
		    allocator->name, allocator->plain);
		return respell_allocator(allocator, code, token);
	}
	return token_is(code, token + 1, ")") ? respell_namespace(idioms, code, token) : NULL;
}

bool plan_use_idioms(struct plan *plan)
{
	bool changed = false;

	for (unsigned int i = 0; i < plan->hunks->len; i++) {
		struct hunk *hunk = plan->hunks->pdata[i];
		struct idioms idioms = { plan, patch_file_path(hunk->file) };

		if (hunk->code[OLD]->is_c)
			changed |= hunk_respell(hunk, respell, &idioms);
	}
	return changed;
}
