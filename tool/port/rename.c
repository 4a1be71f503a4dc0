// SPDX-License-Identifier: GPL-2.0-only
/*
 * Locals and callees that the tree names otherwise, and objects that it reaches by pointer where
 * upstream does not. Only a name that the function lacks is ever replaced, and only by one that
 * the patch does not know.
 */
#include "port/decl.h"
#include "port/fit.h"
#include "port/result.h"

/* One function, as the patch shows it and as the tree has it. */
struct pair {
	struct plan *plan;
	const struct edit *edit; /* any one in the function */
	GPtrArray *hunks;
	const struct code *file;
	const struct item *item;
	int first, end; /* its tokens */
	GArray *decls;
	GHashTable *images; /* upstream's name to struct image */
};

struct image {
	const char *name; /* NULL: two are equally likely */
	int weight;
};

static bool in_function(const struct pair *pair, const struct code *code, int token)
{
	const char *name = token_item(code, token)->name;

	return name == pair->edit->item[OLD]->name || name == pair->edit->new_scope;
}

static bool patch_uses(const struct pair *pair, enum side side, const char *name)
{
	for (unsigned int i = 0; i < pair->hunks->len; i++) {
		const struct code *code = ((struct hunk *)pair->hunks->pdata[i])->code[side];

		for (int t = 0; t < code->n_tokens; t++)
			if (code->tokens[t].text == name && !token_is_member(code, t) &&
			    in_function(pair, code, t))
				return true;
	}
	return false;
}

static bool edits_use(const struct pair *pair, enum side side, const char *name)
{
	for_each_edit(pair->plan, edit) {
		int first, end;

		edit_tokens(edit, side, &first, &end);
		if (edit->scope == pair->edit->scope &&
		    code_uses(edit->hunk->code[side], first, end, name))
			return true;
	}
	return false;
}

static bool words_within(const GPtrArray *few, GPtrArray *many)
{
	for (unsigned int i = 0; i < few->len; i++)
		if (!g_ptr_array_find(many, few->pdata[i], NULL))
			return false;
	return few->len > 1;
}

static bool names_are_kin(const char *path, const char *a, const char *b)
{
	g_autoptr(GPtrArray) ours = scope_words(path, a);
	g_autoptr(GPtrArray) theirs = scope_words(path, b);

	return words_within(ours, theirs) || words_within(theirs, ours);
}

static bool may_rename(const struct pair *pair, const struct code *code, int i, int j)
{
	const char *ours = code->tokens[i].text, *theirs = pair->file->tokens[j].text;

	if (!token_is_name(code, i) || !token_is_name(pair->file, j) || token_is_member(code, i) ||
	    token_in(code, i - 1, "goto struct union enum ") ||
	    code_uses(pair->file, pair->first, pair->end, ours) || !patch_uses(pair, OLD, ours) ||
	    patch_uses(pair, OLD, theirs) || patch_uses(pair, NEW, theirs))
		return false;
	if (!token_is(code, i + 1, "("))
		return !name_is_upper(ours) && !word_in(ours, "true false ") &&
		       decl_find(pair->decls, theirs, j) &&
		       !view_declares(plan_view(pair->plan, pair->edit->path), ours);
	/* An unlike name is another function, unless the fix itself runs through the call. */
	return (names_are_kin(pair->edit->path, ours, theirs) ||
		(edits_use(pair, OLD, ours) && edits_use(pair, NEW, ours))) &&
	       plan_lacks(pair->plan, pair->edit, code, i) == LACK_GLOBAL;
}

/* How strongly two statements look like one under other names; 0 if they cannot be. */
static int unify(const struct pair *pair, const struct code *code, const struct unit *u,
		 const struct unit *v)
{
	const struct units *ours = &code->statements;
	int weight = 0;

	for (int k = 0; k < u->tokens; k++) {
		int i = u->token + k, j = v->token + k;

		if (code->tokens[i].text == pair->file->tokens[j].text)
			weight += token_is_telling(code, i) && !unit_is_declaration(code, u);
		else if (!(token_in(code, i, ". -> ") && token_in(pair->file, j, ". -> ")) &&
			 !(token_is_name(code, i) && token_is_name(pair->file, j)))
			return 0;
	}
	for (int k = 0; k < u->tokens; k++)
		if (token_is_name(code, u->token + k) &&
		    code->tokens[u->token + k].text != pair->file->tokens[v->token + k].text &&
		    !may_rename(pair, code, u->token + k, v->token + k))
			return 0;
	weight += 2 * (u > ours->at && u[-1].telling && u[-1].key == v[-1].key);
	weight += 2 * (u + 1 < ours->at + ours->len && u[1].telling && u[1].key == v[1].key);
	return weight;
}

static void vote(struct pair *pair, const char *ours, const char *theirs, int weight)
{
	struct image *image = g_hash_table_lookup(pair->images, ours);

	if (!image) {
		image = g_new0(struct image, 1);
		g_hash_table_insert(pair->images, (char *)ours, image);
	}
	if (weight > image->weight)
		*image = (struct image){ theirs, weight };
	else if (weight == image->weight && theirs != image->name)
		image->name = NULL;
}

static void collect_votes(struct pair *pair, const struct code *code)
{
	const struct unit *theirs = pair->file->statements.at;

	for (const struct unit *u = code->statements.at;
	     u < code->statements.at + code->statements.len; u++) {
		for (int j = pair->item->unit + 1;
		     j < pair->item->end - 1 && in_function(pair, code, u->token); j++) {
			const struct unit *v = &theirs[j];
			int weight = u->tokens == v->tokens && u->key != v->key ?
					     unify(pair, code, u, v) :
					     0;

			for (int k = 0; weight && k < u->tokens; k++)
				if (token_is_name(code, u->token + k) &&
				    code->tokens[u->token + k].text !=
					    pair->file->tokens[v->token + k].text)
					vote(pair, code->tokens[u->token + k].text,
					     pair->file->tokens[v->token + k].text, weight);
		}
	}
}

/* Two of upstream's names cannot both be one of the tree's. */
static const char *image_of(const struct pair *pair, const char *name)
{
	const struct image *image = g_hash_table_lookup(pair->images, name), *other;
	GHashTableIter iter;

	g_hash_table_iter_init(&iter, pair->images);
	while (image && g_hash_table_iter_next(&iter, NULL, (gpointer *)&other))
		if (other != image && other->name == image->name)
			return NULL;
	return image ? image->name : NULL;
}

static const char *rename_token(const struct code *code, int token, void *data)
{
	struct pair *pair = data;
	const char *ours = code->tokens[token].text, *theirs = image_of(pair, ours);

	if (!theirs || token_is_member(code, token) ||
	    token_in(code, token - 1, "goto struct union enum ") ||
	    !in_function(pair, code, token) ||
	    unit_is_label(code, &code->statements.at[code->tokens[token].unit]))
		return NULL;
	if (token_is(code, token + 1, "(") && !names_are_kin(pair->edit->path, ours, theirs))
		g_hash_table_add(pair->plan->guesses, (char *)theirs);
	if (edits_use(pair, OLD, ours) || edits_use(pair, NEW, ours))
		say(pair->plan->result->notes, "In %s(), upstream's %s is %s.", pair->edit->scope,
		    ours, theirs);
	return theirs;
}

enum {
	BY_DOT = 1,
	BY_ARROW = 2,
	BY_VALUE = 4
};

/* How tokens first to end use the object that a token of the hunk names. */
static int uses_of(const struct code *code, int first, int end, const struct code *hunk, int object)
{
	bool member = token_is_member(hunk, object);
	int uses = 0;

	for (int i = first; i < end; i++) {
		if (code->tokens[i].text != hunk->tokens[object].text ||
		    token_is_member(code, i) != member ||
		    (member && token_text(code, i - 2) != token_text(hunk, object - 2)))
			continue;
		uses |= token_is(code, i + 1, ".")  ? BY_DOT :
			token_is(code, i + 1, "->") ? BY_ARROW :
						      BY_VALUE;
	}
	return uses;
}

/* New code that passes the object on would need more than another operator, and is left alone. */
static const char *switch_operator(const struct code *code, int token, void *data)
{
	struct pair *pair = data;
	int ours = 0, theirs;

	if (!token_in(code, token, ". -> ") || !token_is_name(code, token - 1) ||
	    !in_function(pair, code, token))
		return NULL;
	theirs = uses_of(pair->file, pair->first, pair->end, code, token - 1) & ~BY_VALUE;
	if (theirs != (token_is(code, token, ".") ? BY_ARROW : BY_DOT))
		return NULL;
	for_each_edit(pair->plan, edit) {
		for (enum side side = OLD; edit->scope == pair->edit->scope && side <= NEW;
		     side++) {
			int first, end;

			edit_tokens(edit, side, &first, &end);
			ours |= uses_of(edit->hunk->code[side], first, end, code, token - 1);
		}
	}
	if (ours & (BY_VALUE | theirs))
		return NULL;
	if (ours)
		say(pair->plan->result->notes, "In %s(), %s is %s.", pair->edit->scope,
		    token_text(code, token - 1), theirs == BY_ARROW ? "a pointer" : "no pointer");
	return theirs == BY_ARROW ? "->" : ".";
}

static void respell_function(struct plan *plan, const struct edit *edit, GHashTable *stale)
{
	const struct code *file = tree_code(plan->tree, edit->path);
	const struct item *item = code_item(file, edit->scope);
	g_autoptr(GHashTable) images = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	g_autoptr(GPtrArray) hunks = g_ptr_array_new();
	g_autoptr(GArray) decls = NULL;
	struct pair pair = { .plan = plan,
			     .edit = edit,
			     .hunks = hunks,
			     .file = file,
			     .item = item,
			     .images = images };
	bool changed = false;

	if (!item || item->kind != ITEM_FUNCTION)
		return;
	for_each_edit(plan, other) {
		if (other->path != edit->path || other->scope != edit->scope ||
		    g_ptr_array_find(hunks, other->hunk, NULL))
			continue;
		if (g_hash_table_contains(stale, other->hunk))
			return;
		g_ptr_array_add(hunks, other->hunk);
	}
	pair.first = item_first_token(file, item);
	pair.end = item_end_token(file, item);
	pair.decls = decls = decl_list(file, item);
	for (unsigned int i = 0; i < hunks->len; i++)
		for (enum side side = OLD; side <= NEW; side++)
			collect_votes(&pair, ((struct hunk *)hunks->pdata[i])->code[side]);
	for (int step = 0; step < 2 && !changed; step++)
		for (unsigned int i = 0; i < hunks->len; i++)
			if (hunk_respell(hunks->pdata[i], step ? switch_operator : rename_token,
					 &pair))
				changed = g_hash_table_add(stale, hunks->pdata[i]);
}

bool plan_respell(struct plan *plan)
{
	g_autoptr(GHashTable) stale = g_hash_table_new(NULL, NULL);
	const char *last = NULL;

	for_each_edit(plan, edit) {
		if (edit->path && edit->scope && edit->scope != last)
			respell_function(plan, edit, stale);
		last = edit->scope;
	}
	return g_hash_table_size(stale);
}
