// SPDX-License-Identifier: GPL-2.0-only
/* Does the tree have an edit's old side, or its new one? */
#include "port/plan.h"

#define PART_REACH 10 /* statements */

static int strength(const struct place *place)
{
	if (!place->status)
		return -1;
	return 16 * place->exact + 8 * place->perfect + 2 * place->both + place->anchors;
}

static bool contains(const struct place *outer, const struct place *inner)
{
	return outer->first <= inner->first && inner->end <= outer->end &&
	       outer->end - outer->first > inner->end - inner->first;
}

static const struct unit *first_telling(const struct edit *edit, enum side side)
{
	const struct code *code = edit->hunk->code[side];
	int first, count = edit_units(edit, side, false, &first);

	for (int u = first; u < first + count; u++)
		if (code->statements.at[u].telling)
			return &code->statements.at[u];
	return NULL;
}

static bool upstream_had(const struct plan *plan, const struct edit *edit, guint64 key)
{
	const struct hunk *searched = NULL;

	for_each_edit(plan, other) {
		const struct units *units = &other->hunk->code[OLD]->statements;

		if (other->scope != edit->scope || other->hunk == searched)
			continue;
		searched = other->hunk;
		for (int u = 0; u < units->len; u++)
			if (units->at[u].key == key)
				return true;
	}
	return false;
}

static bool in_one_block(const struct code *file, int row, int other, int indent)
{
	int u = units_from_row(&file->statements, MIN(row, other));

	for (; u < file->statements.len && file->statements.at[u].first < MAX(row, other); u++)
		if (file->statements.at[u].indent < indent &&
		    !unit_is_directive(file, &file->statements.at[u]))
			return false;
	return true;
}

/* The added code is there, but not in its place: the fix may have been moved since. */
static bool has_twin(struct plan *plan, const struct edit *edit, const struct place *old,
		     const struct place *new)
{
	const struct code *hunk = edit->hunk->code[NEW], *file = tree_code(plan->tree, edit->path);
	const struct unit *unit = first_telling(edit, NEW);
	int twin = units_from_row(&file->statements, new->first), first;

	if (!new->status || !edit_is_insertion(edit) || edit->by_lines || !unit ||
	    upstream_had(plan, edit, unit->key))
		return false;
	if (edit->item[OLD] &&
	    file->rows[new->first].item != file->rows[MIN(old->first, file->n_rows - 1)].item)
		return false;
	if (!old->both)
		return true;
	edit_units(edit, NEW, false, &first);
	return !strstr(token_text(hunk, unit->token), "lock") &&
	       file->statements.at[twin].indent == hunk->statements.at[first].indent + old->shift &&
	       in_one_block(file, old->first, new->first, file->statements.at[twin].indent);
}

/* The line of one of the added statements that is close by already, or 0. */
static int find_part(struct plan *plan, const struct edit *edit, const struct place *old)
{
	const struct code *hunk = edit->hunk->code[NEW], *file = tree_code(plan->tree, edit->path);
	int at = units_from_row(&file->statements, old->first);
	int first, count = edit_units(edit, NEW, false, &first);

	if (old->exact || edit->by_lines || !edit->item[OLD])
		return 0;
	for (const struct unit *unit = &hunk->statements.at[first]; count-- > 0; unit++) {
		if (!unit->telling || unit_is_control(hunk, unit) ||
		    strstr(token_text(hunk, unit->token), "lock") ||
		    upstream_had(plan, edit, unit->key))
			continue;
		for (int u = MAX(0, at - PART_REACH);
		     u < MIN(file->statements.len, at + PART_REACH); u++) {
			const struct unit *there = &file->statements.at[u];

			if (there->key == unit->key && there->indent == unit->indent + old->shift &&
			    in_one_block(file, old->first, there->first,
					 hunk->statements.at[first].indent + old->shift))
				return there->first + 1;
		}
	}
	return 0;
}

static enum edit_state weigh(const struct edit *edit, const struct place *old,
			     const struct place *new)
{
	enum edit_state if_old = old->status == PLACE_FOUND ? STATE_OLD : STATE_UNKNOWN;

	if (new->status != PLACE_FOUND)
		return if_old;
	if (!old->status)
		return STATE_NEW;
	if (edit_is_insertion(edit) && !old->both)
		return contains(new, old) || new->anchors > old->anchors ||
				       new->score > old->score ?
			       STATE_NEW :
			       STATE_UNKNOWN;
	if (old->perfect && !new->perfect)
		return if_old;
	if (contains(new, old) && strength(new) >= strength(old))
		return STATE_NEW;
	if (strength(old) > strength(new) || contains(old, new))
		return if_old;
	/* The faulty lines may still stand beside the right ones. */
	return strength(new) > strength(old) && (new->perfect || !old->anchors) ? STATE_NEW :
										  STATE_UNKNOWN;
}

static bool file_defines(const struct code *file, const struct edit *edit, const char *name)
{
	const struct item *item = code_item(file, edit->item[OLD] ? edit->scope : name);

	return item &&
	       code_uses(file, item_first_token(file, item), item_end_token(file, item), name);
}

/* Where the hunk fits exactly, the file may well define the name once more, under an #else. */
static bool has_definition(struct plan *plan, struct edit *edit, const struct item *item,
			   bool exact)
{
	g_autoptr(GArray) found = view_definitions(plan_view(plan, edit->path), item->name);
	const struct code *file = tree_code(plan->tree, edit->path);
	bool defined = false, same = false;

	for (unsigned int i = 0; i < found->len; i++) {
		const struct definition *there = &g_array_index(found, struct definition, i);

		if (there->item->kind != item->kind ||
		    (exact && (there->code == file || item->kind == ITEM_PROTOTYPE)))
			continue;
		defined = true;
		same |= item_key(there->code, there->item) == item_key(edit->hunk->code[NEW], item);
	}
	edit->differs |= defined && !same && !plan->younger && item->kind != ITEM_PROTOTYPE;
	return defined || (!exact && strchr(item->name, '(') && code_item(file, item->name));
}

/* A definition counts as there by its name, whatever has become of its body. */
static bool is_defined(struct plan *plan, struct edit *edit, bool exact)
{
	const struct code *hunk = edit->hunk->code[NEW], *file = tree_code(plan->tree, edit->path);
	int first, end, names = 0;

	/* What the patch only moves was there before it too. */
	if (edit->role != ROLE_SUPPORT || !edit_is_insertion(edit) || !first_telling(edit, NEW) ||
	    upstream_had(plan, edit, first_telling(edit, NEW)->key))
		return false;
	edit_tokens(edit, NEW, &first, &end);
	for (int i = first; i < end; i++) {
		const struct unit *unit = &hunk->statements.at[hunk->tokens[i].unit];
		const struct item *item = &hunk->items[unit->item];

		if (!edit->item[OLD] && i == item_first_token(hunk, item) && item->name) {
			if (!has_definition(plan, edit, item, exact))
				return false;
			names++;
		} else if (edit->item[OLD] && edit->item[OLD]->kind == ITEM_TYPE &&
			   token_is_name(hunk, i) && token_in(hunk, i + 1, "; [ : , = ") &&
			   !token_is(hunk, i - 1, "=")) {
			if (exact || !file_defines(file, edit, hunk->tokens[i].text))
				return false;
			names++;
		}
	}
	return names;
}

static void explain(struct edit *edit, const struct place *old, const struct place *new)
{
	if (new->status == PLACE_FOUND && old->status && !old->rival)
		edit_explain(edit, "the old code fits line %d and the new code line %d",
			     old->first + 1, new->first + 1);
	else if (old->rival)
		edit_explain(edit, "%s, at lines %d and %d", old->doubt,
			     MIN(old->first + 1, old->rival), MAX(old->first + 1, old->rival));
	else if (old->status)
		edit_explain(edit, "it comes nearest to line %d, but %s", old->first + 1,
			     old->doubt);
	else if (edit_is_insertion(edit))
		edit_explain(edit, "neither of its neighbours is there");
	else
		edit_explain(edit, "the code that it changes is not there in these words");
}

static void judge_between(struct plan *plan, struct edit *edit, int first, int end)
{
	struct place old = edit_locate(plan, edit, OLD, first, end);
	struct place new = edit_locate(plan, edit, NEW, first, end);

	edit->state = weigh(edit, &old, &new);
	edit->echoed = new.status &&first_telling(edit, NEW);
	edit->place = edit->state == STATE_NEW ? new : old;
	if (edit->role == ROLE_SPACE) {
		edit->state = old.exact && !old.rival && !new.exact ? STATE_OLD : STATE_SKIPPED;
	} else if (edit->state != STATE_NEW && is_defined(plan, edit, old.exact && !old.rival)) {
		edit->state = STATE_NEW;
		edit->place = (struct place){ .status = PLACE_NONE };
	} else if (edit->state == STATE_OLD && has_twin(plan, edit, &old, &new)) {
		edit->state = STATE_UNKNOWN;
		edit_explain(edit, "what it adds stands at line %d already", new.first + 1);
	} else if (edit->state == STATE_OLD && find_part(plan, edit, &old)) {
		edit->state = STATE_UNKNOWN;
		edit->echoed = true;
		edit_explain(edit, "a part of what it adds stands at line %d already",
			     find_part(plan, edit, &old));
	} else if (edit->state == STATE_UNKNOWN) {
		explain(edit, &old, &new);
	}
}

static void judge_whole_file(struct plan *plan, struct edit *edit)
{
	enum side side = edit->hunk->file->old_path ? OLD : NEW;
	const char *text = tree_read(plan->tree, edit->path);

	if (text && strcmp(text, edit->hunk->code[side]->text) != 0) {
		edit_explain(edit, "the file is there, with other contents");
		return;
	}
	edit->state = (side == OLD) == !!text ? STATE_OLD : STATE_NEW;
	edit->place = (struct place){ .status = PLACE_FOUND,
				      .end = edit->end[OLD],
				      .exact = true,
				      .perfect = true,
				      .both = true };
}

static bool rests_on_guess(const struct plan *plan, const struct edit *edit)
{
	int first, end;

	edit_tokens(edit, OLD, &first, &end);
	for (; first < end; first++)
		if (g_hash_table_contains(plan->guesses, edit->hunk->code[OLD]->tokens[first].text))
			return true;
	return false;
}

static void judge(struct plan *plan, struct edit *edit)
{
	const struct code *file = edit->path ? tree_code(plan->tree, edit->path) : NULL;

	if (!edit->hunk->file->old_path || !edit->hunk->file->new_path) {
		judge_whole_file(plan, edit);
		return;
	}
	if (!file) {
		edit->state = edit->role == ROLE_SPACE ? STATE_SKIPPED : STATE_UNKNOWN;
		if (edit->scope)
			edit_explain(edit, "the driver has no %s, or several", edit->scope);
		else
			edit_explain(edit, "the tree has no such file");
		return;
	}
	edit->strained |= rests_on_guess(plan, edit);
	judge_between(plan, edit, 0, file->n_rows);
	if (edit->state == STATE_UNKNOWN && !edit->place.status && edit->scope &&
	    !edit_has_statements(edit)) {
		edit->scope = NULL;
		judge_between(plan, edit, 0, file->n_rows);
	}
}

/* What widening took in may have changed: then the changed lines alone can still be found. */
static bool judge_parts(struct plan *plan, const struct edit *edit)
{
	enum edit_state state = STATE_UNKNOWN;

	for (unsigned int i = 0; i < edit->parts->len; i++) {
		struct edit *part = edit->parts->pdata[i];

		part->path = edit->path;
		part->scope = edit->scope;
		part->new_scope = edit->new_scope;
		part->strained = edit->strained;
		judge(plan, part);
		if (part->role == ROLE_SPACE)
			continue;
		if (!part->state || (state && part->state != state))
			return false;
		state = part->state;
	}
	return state;
}

static void replace_by_parts(struct plan *plan, unsigned int index)
{
	struct edit *edit = plan->edits->pdata[index];
	g_autoptr(GPtrArray) parts = g_steal_pointer(&edit->parts);

	g_ptr_array_remove_index(plan->edits, index);
	g_ptr_array_set_free_func(parts, NULL);
	for (unsigned int i = 0; i < parts->len; i++)
		g_ptr_array_insert(plan->edits, index + i, parts->pdata[i]);
}

/* Edits of one function or one hunk keep their order. */
static bool are_ordered(const struct edit *a, const struct edit *b)
{
	return a->path == b->path && a->hunk->file == b->hunk->file &&
	       (a->hunk == b->hunk || (a->scope && a->scope == b->scope));
}

static void judge_in_order(struct plan *plan, unsigned int index)
{
	struct edit *edit = plan->edits->pdata[index];
	int first = 0, end = tree_code(plan->tree, edit->path)->n_rows;

	for (unsigned int i = 0; i < plan->edits->len; i++) {
		const struct edit *other = plan->edits->pdata[i];

		if (other->state != STATE_OLD || !are_ordered(edit, other))
			continue;
		if (i < index)
			first = MAX(first, other->place.end);
		else
			end = MIN(end, other->place.first);
	}
	judge_between(plan, edit, first, end);
}

static void check_order(struct plan *plan, unsigned int index)
{
	struct edit *edit = plan->edits->pdata[index];

	for (unsigned int i = 0; i < index && edit->state == STATE_OLD; i++) {
		const struct edit *other = plan->edits->pdata[i];

		if (other->state != STATE_OLD || other->path != edit->path ||
		    other->place.end <= edit->place.first)
			continue;
		if (are_ordered(edit, other) || edit->place.end > other->place.first) {
			edit->state = STATE_UNKNOWN;
			edit_explain(
				edit,
				"it fits line %d, which is not below hunk %d as upstream has it",
				edit->place.first + 1, other->hunk->number);
		}
	}
}

void plan_judge(struct plan *plan)
{
	for_each_edit(plan, edit)
		judge(plan, edit);
	for (unsigned int i = plan->edits->len; i-- > 0;) {
		struct edit *edit = plan->edits->pdata[i];

		if (!edit->state && !edit->place.status && edit->path && edit->parts &&
		    judge_parts(plan, edit))
			replace_by_parts(plan, i);
	}
	for (unsigned int i = 0; i < plan->edits->len; i++) {
		const struct edit *edit = plan->edits->pdata[i];

		if (!edit->state && edit->place.rival)
			judge_in_order(plan, i);
	}
	for (unsigned int i = 0; i < plan->edits->len; i++)
		check_order(plan, i);
}
