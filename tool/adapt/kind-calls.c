// SPDX-License-Identifier: GPL-2.0-only
/* Calls that take other arguments in the tree, and helpers that it spells out. */
#include "adapt/kinds.h"
#include "c/likeness.h"
#include "util/diff.h"

#define ARGUMENTS_MAX 16
#define NEUTRAL "0 NULL false "

/* A call's arguments, as text. */
struct call {
	const struct code *code;
	int name, count;
	int first[ARGUMENTS_MAX], end[ARGUMENTS_MAX];
	const char *text[ARGUMENTS_MAX];
};

static bool read_call(const struct code *code, int name, struct call *call)
{
	*call = (struct call){ .code = code, .name = name };
	if (!token_is_name(code, name) || !token_is(code, name + 1, "(") ||
	    code_closing(code, name + 1) >= code->n_tokens)
		return false;
	call->count = decl_count_arguments(code, name + 1);
	for (int i = 0; i < MIN(call->count, ARGUMENTS_MAX); i++) {
		call->first[i] = i ? call->end[i - 1] + 1 : name + 2;
		call->end[i] = decl_argument_end(code, call->first[i]);
		call->text[i] = tokens_text(code, call->first[i], call->end[i]);
	}
	return call->count <= ARGUMENTS_MAX;
}

/* The tree's function, unless the fix gives it other parameters. The caller frees the array. */
static GArray *tree_parameters(const struct site *site, const char *name)
{
	struct definition function;
	struct signature signature;

	if (g_hash_table_contains(site->spellings->introduced, name) ||
	    decl_find(site->locals, name, -1) ||
	    !type_find_function(site_view(site), name, &function) ||
	    !decl_signature(function.code, function.item, &signature) || signature.variadic)
		return NULL;
	return type_parameters(function.code, function.item);
}

/* An argument that can go without a loss: it asks for nothing, or the tree has no such thing. */
static bool is_dispensable(const struct site *site, const struct call *call, int i)
{
	return word_in(call->text[i], NEUTRAL) ||
	       (call->end[i] == call->first[i] + 1 && !name_is_upper(call->text[i]) &&
		site_lacks(site, call->first[i]));
}

/* spelling->text lists, for each argument that goes, its index and what it was where that was learnt. */
static bool wants_arguments(const struct spelling *spelling, const struct site *site, int token)
{
	g_auto(GStrv) dropped = g_strsplit(spelling->text, "\n", -1);
	struct call call;

	if (!read_call(site->code, token, &call) || call.count != spelling->number)
		return false;
	for (char **line = dropped; *line && **line; line++)
		if (strcmp(call.text[**line - 'a'], *line + 1) != 0 &&
		    !is_dispensable(site, &call, **line - 'a'))
			return false;
	return true;
}

/* to holds, for each of the tree's arguments, an index of upstream's or, with -1, the text in added. */
static void add_arguments(const struct site *site, const struct call *call, const char *callee,
			  const int *to, const char *const *added, int count)
{
	const char *name = token_text(call->code, call->name);
	g_autoptr(GString) from = g_string_new(NULL), into = g_string_new(NULL),
			   dropped = g_string_new(NULL);
	struct spelling spelling = { .name = name,
				     .wanted = wants_arguments,
				     .number = call->count };
	bool kept[ARGUMENTS_MAX] = { false };

	for (int i = 0; i < count; i++) {
		g_string_append(into, i ? ", " : "");
		if (to[i] >= 0) {
			kept[to[i]] = true;
			g_string_append_printf(into, added[i] ?: "E%d", to[i] + 1);
		} else {
			g_string_append(into, added[i]);
		}
		if (added[i] && !word_in(added[i], NEUTRAL))
			spelling.scope = site->scope;
	}
	for (int i = 0; i < call->count; i++) {
		g_string_append_printf(from, "%sE%d", i ? ", " : "", i + 1);
		if (!kept[i])
			g_string_append_printf(dropped, "%c%s\n", 'a' + i, call->text[i]);
	}
	spelling.from = text_of("%s(%s)", name, from->str);
	spelling.text = intern(dropped->str);
	spelling.note = text_of("%s is called as %s(%s) here.", spelling.from, callee, into->str);
	spelling_add(site, spelling, call->count ? text_of("expression %s;\n", from->str) : "",
		     text_of("-\t%s\n+\t%s(%s)\n", spelling.from, callee, into->str));
}

/* The shorter list of arguments is a part of the longer one. */
static bool learn_arguments(const struct site *site, const struct call *ours,
			    const struct call *theirs)
{
	const char *added[ARGUMENTS_MAX] = { NULL };
	guint64 a[ARGUMENTS_MAX], b[ARGUMENTS_MAX];
	g_autofree int *to = NULL;
	int matched = 0;

	for (int i = 0; i < ours->count; i++)
		a[i] = (guintptr)ours->text[i];
	for (int i = 0; i < theirs->count; i++)
		b[i] = (guintptr)theirs->text[i];
	to = diff_match(b, theirs->count, a, ours->count);
	for (int i = 0, next = 0; i < theirs->count; i++) {
		int limit = ours->count;

		for (int k = theirs->count - 1; k > i; k--)
			limit = to[k] >= 0 ? to[k] : limit;
		for (int k = next; to[i] < 0 && k < limit; k++)
			if (terms_agree(site, ours->first[k], ours->end[k], theirs->first[i],
					theirs->end[i]))
				to[i] = k;
		matched += to[i] >= 0;
		next = to[i] >= 0 ? to[i] + 1 : next;
		added[i] = to[i] < 0 ? theirs->text[i] : NULL;
	}
	if (matched < MIN(ours->count, theirs->count))
		return false;
	if (!g_hash_table_contains(site->spellings->introduced, token_text(ours->code, ours->name)))
		add_arguments(site, ours, token_text(theirs->code, theirs->name), to, added,
			      theirs->count);
	return true;
}

static bool arguments(const struct site *site, const struct term *upstream, const struct term *tree)
{
	struct call ours, theirs;

	if (upstream->kind != TERM_BRACKETS ||
	    !read_call(upstream->code, upstream->first - 1, &ours) ||
	    !read_call(tree->code, tree->first - 1, &theirs) ||
	    token_is_member(ours.code, ours.name) ||
	    token_text(ours.code, ours.name) != token_text(theirs.code, theirs.name) ||
	    unit_is_message(site->code, &site->piece->unit) ||
	    view_takes_arguments(site_view(site), token_text(ours.code, ours.name), ours.count) > 0)
		return false;
	return learn_arguments(site, &ours, &theirs);
}

static bool suits(const struct site *site, const struct call *call, int i,
		  const struct decl *parameter)
{
	struct typing typing = site_typing(site);
	struct decl given = type_of(&typing, call->first[i], call->end[i]);

	if (word_in(call->text[i], "NULL "))
		return parameter->stars || !parameter->is_plain;
	if (word_in(call->text[i], "true false "))
		return parameter->is_bool || !parameter->name;
	if (call->code->tokens[call->first[i]].kind == TOKEN_LITERAL && *call->text[i] != '"')
		return !parameter->stars && !parameter->is_bool;
	return !types_clash(&given, parameter);
}

/* Whether the other arguments suit the parameters, if the longer list loses this one. */
static bool rest_suits(const struct site *site, const struct call *call, const GArray *parameters,
		       int odd)
{
	bool drops = call->count > (int)parameters->len;

	for (int i = 0; i < MIN(call->count, (int)parameters->len); i++)
		if (!suits(site, call, i + (drops && i >= odd),
			   &g_array_index(parameters, struct decl, i + (!drops && i >= odd))))
			return false;
	return true;
}

/* The function's only local of a parameter's type. */
static const char *sole_local(const struct site *site, const struct decl *parameter)
{
	const char *found = NULL;

	for (unsigned int i = 0; parameter->type && i < site->locals->len; i++) {
		const struct decl *local = &g_array_index(site->locals, struct decl, i);

		if (local->type != parameter->type || local->stars != parameter->stars)
			continue;
		if (found)
			return NULL;
		found = local->name;
	}
	return found;
}

/* Which of upstream's parameters the tree lacks, by their names in the reference, or -1. */
static int odd_by_name(const struct site *site, const struct call *call, const GArray *parameters)
{
	struct tree *newer = reference_tree(site->spellings->reference);
	g_autoptr(View) view =
		newer ? view_new(newer, patch_file_path(site->region->file), NULL) : NULL;
	g_autoptr(GArray) upstream = NULL;
	struct definition function;
	int odd = -1;

	if (!view || !type_find_function(view, token_text(call->code, call->name), &function))
		return -1;
	upstream = type_parameters(function.code, function.item);
	for (int i = 0; (int)upstream->len == call->count && i < call->count; i++) {
		if (decl_find(parameters, g_array_index(upstream, struct decl, i).name, -1))
			continue;
		if (odd >= 0)
			return -1;
		odd = i;
	}
	return odd;
}

/* The one argument to drop or add, or -1 if several would do and give other calls. */
static int odd_by_type(const struct site *site, const struct call *call, const GArray *parameters)
{
	bool drops = call->count > (int)parameters->len;
	int odd = -1;

	for (int i = 0; i < MAX(call->count, (int)parameters->len); i++) {
		if (!(drops ? is_dispensable(site, call, i) :
			      !!sole_local(site, &g_array_index(parameters, struct decl, i))) ||
		    !rest_suits(site, call, parameters, i))
			continue;
		if (odd >= 0 && !(drops && odd == i - 1 && call->text[odd] == call->text[i]))
			return -1;
		odd = i;
	}
	return odd;
}

/* The same call in the tree's function shows what else it takes. */
static bool learn_from_own_call(const struct site *site, const struct call *call)
{
	const struct region *region = site->region;
	struct call own;

	for (int i = region->item ? item_first_token(region->code, region->item) : 0;
	     region->item && i < item_end_token(region->code, region->item); i++)
		if (region->code->tokens[i].text == token_text(call->code, call->name) &&
		    read_call(region->code, i, &own) && own.count > call->count &&
		    learn_arguments(site, call, &own))
			return true;
	return false;
}

static void argument_count(const struct site *site, int token)
{
	const char *name = token_text(site->code, token), *added[ARGUMENTS_MAX + 1] = { NULL };
	g_autoptr(GArray) parameters = NULL;
	int to[ARGUMENTS_MAX + 1], odd, count;
	struct call call;

	if (token_is_member(site->code, token) || !site->piece->unit.indent ||
	    !read_call(site->code, token, &call) || !(parameters = tree_parameters(site, name)) ||
	    (count = parameters->len) == call.count || learn_from_own_call(site, &call) ||
	    abs(count - call.count) != 1)
		return;
	odd = count < call.count ? odd_by_name(site, &call, parameters) : -1;
	if (odd < 0)
		odd = odd_by_type(site, &call, parameters);
	else if (!is_dispensable(site, &call, odd))
		return;
	if (odd < 0)
		return;
	for (int i = 0; i < count; i++)
		to[i] = count < call.count ? i + (i >= odd) : i == odd ? -1 : i - (i > odd);
	if (count > call.count)
		added[odd] = sole_local(site, &g_array_index(parameters, struct decl, odd));
	add_arguments(site, &call, name, to, added, count);
}

/* How to get from what is given to what is wanted, as a format for a metavariable, or NULL. */
static const char *conversion(const struct site *site, const struct decl *given,
			      const struct decl *wanted)
{
	g_autoptr(GArray) found = view_definitions(site_view(site), given->type);
	g_autoptr(GArray) members = NULL;
	const char *way = NULL;

	if (given->type == wanted->type)
		return !given->stars && wanted->stars == 1 ? "&E%d" : NULL;
	if (found->len != 1 || given->stars != 1 || wanted->stars != 1)
		return NULL;
	members = decl_list(g_array_index(found, struct definition, 0).code,
			    g_array_index(found, struct definition, 0).item);
	for (unsigned int i = 0; i < members->len; i++) {
		const struct decl *member = &g_array_index(members, struct decl, i);

		if (member->type != wanted->type)
			continue;
		if (way || member->stars > 1)
			return NULL;
		way = text_of("%sE%%d->%s", member->stars ? "" : "&", member->name);
	}
	return way;
}

static bool wants_conversion(const struct spelling *spelling, const struct site *site, int token)
{
	g_autoptr(GArray) parameters = tree_parameters(site, spelling->name);
	struct call call;

	if (!parameters || !read_call(site->code, token, &call) ||
	    call.count != (int)parameters->len)
		return false;
	for (int i = 0; i < call.count; i++)
		if (!suits(site, &call, i, &g_array_index(parameters, struct decl, i)))
			return true;
	return false;
}

/* The tree's function takes a structure that the given one holds just once. */
static void argument_type(const struct site *site, int token)
{
	const char *name = token_text(site->code, token), *ways[ARGUMENTS_MAX] = { NULL };
	g_autoptr(GArray) parameters = NULL;
	GArray *found = site->spellings->found;
	unsigned int known = found->len;
	struct typing typing;
	int to[ARGUMENTS_MAX], changes = 0;
	struct call call;

	if (token_is_member(site->code, token) || !site->piece->unit.indent ||
	    !read_call(site->code, token, &call) || !(parameters = tree_parameters(site, name)) ||
	    (int)parameters->len != call.count)
		return;
	typing = site_typing(site);
	for (int i = 0; i < call.count; i++) {
		struct decl given = type_of(&typing, call.first[i], call.end[i]);
		const struct decl *wanted = &g_array_index(parameters, struct decl, i);

		to[i] = i;
		if (!given.type || !wanted->type || !types_clash(&given, wanted))
			continue;
		ways[i] = token_is_name(call.code, call.first[i]) &&
					  !site_is_covered(site, call.first[i]) ?
				  conversion(site, &given, wanted) :
				  NULL;
		if (!ways[i])
			return;
		changes++;
	}
	if (changes)
		add_arguments(site, &call, name, to, ways, call.count);
	if (found->len > known)
		g_array_index(found, struct spelling, known).wanted = wants_conversion;
}

/* An accessor that the tree lacks, or a local, where it has the expression that they stand for. */
static bool spelled_out(const struct site *site, const struct term *ours, const struct term *theirs)
{
	const char *name = token_text(ours->code, ours->first);
	struct spelling spelling = { .name = name, .from = name, .scope = site->scope };
	g_autoptr(GString) from = g_string_new(name), to = g_string_new(NULL),
			   names = g_string_new(NULL);
	struct call call = { 0 };
	bool is_call = read_call(ours->code, ours->first, &call);

	if (ours->kind != TERM_REST || token_is_member(ours->code, ours->first) ||
	    ours->end != (is_call ? code_closing(ours->code, ours->first + 1) : ours->first) + 1 ||
	    ours->first == site->piece->unit.token || theirs->end == theirs->first + 1 ||
	    type_operand_start(theirs->code, theirs->end - 1) !=
		    theirs->first + token_is(theirs->code, theirs->first, "&") ||
	    !site_lacks(site, ours->first) ||
	    (is_call && token_is(theirs->code, theirs->first + 1, "(")))
		return false;
	for (int j = theirs->first, used = 0; j < theirs->end; j++) {
		int i = 0, length = 0;

		while (i < call.count &&
		       (token_is_member(theirs->code, j) ||
			j + (length = call.end[i] - call.first[i]) > theirs->end ||
			tokens_text(theirs->code, j, j + length) != call.text[i]))
			i++;
		if (i < call.count) {
			g_string_append_printf(to, "E%d", i + 1);
			j += length - 1;
			used |= 1 << i;
		} else {
			g_string_append_printf(to, token_is(theirs->code, j, ",") ? "%s " : "%s",
					       token_text(theirs->code, j));
		}
		if (j == theirs->end - 1 && used != (1 << call.count) - 1)
			return false;
	}
	for (int i = 0; i < call.count; i++)
		g_string_append_printf(names, "%sE%d", i ? ", " : "", i + 1);
	if (is_call)
		g_string_append_printf(from, "(%s)", names->str);
	spelling.note = text_of("%s is %s here.", from->str, to->str);
	spelling_add(site, spelling, call.count ? text_of("expression %s;\n", names->str) : "",
		     text_of("-\t%s\n+\t%s\n", from->str, to->str));
	return true;
}

const struct kind call_kinds[] = {
	{ arguments, argument_count },
	{ NULL, argument_type },
	{ spelled_out, NULL },
	{ NULL, NULL },
};
