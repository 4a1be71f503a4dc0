// SPDX-License-Identifier: GPL-2.0-only
/* What speaks for and against one place for an edit. */
#include "port/fit.h"

#include "port/decl.h"

#define CONTEXT_UNITS 8
#define WINDOW_UNITS 10 /* of foreign code that context is looked for behind */
#define ALIKE 60

static bool same_run(const struct code *a, int i, const struct code *b, int j, int count)
{
	while (count-- > 0)
		if (a->tokens[i++].text != b->tokens[j++].text)
			return false;
	return true;
}

/* The hunk's edge may have cut our unit, between two rows. */
static bool units_match(const struct code *hunk, const struct unit *u, const struct code *file,
			const struct unit *v)
{
	int spare = v->tokens - u->tokens;

	if (u->key == v->key)
		return true;
	for (int skip = 0; (u->cut_head || u->cut_tail) && spare > 0 && skip <= spare; skip++) {
		const struct token *from = &file->tokens[v->token + skip];

		if (skip && (!u->cut_head || from->row == from[-1].row))
			continue;
		if ((skip == spare || u->cut_tail) &&
		    same_run(hunk, u->token, file, v->token + skip, u->tokens))
			return true;
	}
	return false;
}

bool probe_matches(const struct probe *probe, int ours, int theirs)
{
	return units_match(probe->hunk, &probe->ours->at[ours], probe->file,
			   &probe->theirs->at[theirs]);
}

static int likeness(const struct probe *probe, int ours, int theirs)
{
	return unit_likeness(probe->hunk, &probe->ours->at[ours], probe->file,
			     &probe->theirs->at[theirs]);
}

/* How many units lie from an index on, in one direction, inside an item if one is given. */
static int reach(const struct units *units, int from, int step, int item, int most)
{
	int count = 0;

	for (int i = from; i >= 0 && i < units->len && count < most; i += step, count++)
		if (item >= 0 && units->at[i].item != item)
			break;
	return count;
}

static bool holds_match(const struct probe *probe, int theirs)
{
	for (int u = 0; u < probe->ours->len; u++)
		if (probe_matches(probe, u, theirs))
			return true;
	return false;
}

static bool has_foreign_jump(const struct probe *probe, int from, int step, int count)
{
	for (int i = from; count-- > 0; i += step)
		if (unit_is_jump(probe->file, &probe->theirs->at[i]) && !holds_match(probe, i))
			return true;
	return false;
}

/* Matches the context after its first difference, in order, stepping over foreign code. */
static void fit_rest(const struct probe *probe, struct fit *fit, int ours, int theirs, int step,
		     int done, int n, int m)
{
	for (int i = done, next = done; i < n; i++) {
		const struct unit *unit = &probe->ours->at[ours + i * step];
		int limit = MIN(m, next + (unit->telling ? WINDOW_UNITS : 1));
		int j = next;

		while (j < limit && !probe_matches(probe, ours + i * step, theirs + j * step))
			j++;
		if (j < limit) {
			fit->score += unit->telling ? TELLING_SCORE : 1;
			fit->telling += unit->telling;
			next = j + 1;
		} else if (unit_is_jump(probe->hunk, unit)) {
			fit->other_exit |= has_foreign_jump(probe, theirs, step, MIN(m, n + 2));
		} else if (unit->telling) {
			for (j = next; j < limit; j++)
				if (likeness(probe, ours + i * step, theirs + j * step) >= 75)
					break;
		}
		if (j < limit && unit->telling && fit->gap < 0)
			fit->gap = j;
	}
}

static struct fit fit_context(const struct probe *probe, int ours, int theirs, int step, int item)
{
	int our_item = probe->item && item >= 0 ? probe->item - probe->hunk->items : -1;
	int n = reach(probe->ours, ours, step, our_item, CONTEXT_UNITS);
	int m = reach(probe->theirs, theirs, step, item, CONTEXT_UNITS + WINDOW_UNITS);
	struct fit fit = { .gap = -1 };
	int run = 0;

	for (; run < n && run < m && probe_matches(probe, ours + run * step, theirs + run * step);
	     run++) {
		bool telling = probe->ours->at[ours + run * step].telling;

		fit.score += telling ? TELLING_SCORE : 1;
		fit.anchored |= telling;
		fit.telling += telling;
	}
	fit.perfect = run == n;
	if (run == n && run == m) {
		fit.anchored = true;
		fit.score += TELLING_SCORE;
	}
	fit.touches = run || fit.anchored;
	fit.alike = !run && n && m && likeness(probe, ours, theirs) >= ALIKE;
	fit_rest(probe, &fit, ours, theirs, step, run, n, m);
	return fit;
}

/* Between items, the name of the neighbour says more than its last or first lines. */
static void fit_item(const struct probe *probe, struct fit *fit, int ours, int theirs)
{
	const char *name;

	if (probe->edit->by_lines || ours < 0 || ours >= probe->ours->len || theirs < 0 ||
	    theirs >= probe->theirs->len)
		return;
	name = probe->hunk->items[probe->ours->at[ours].item].name;
	if (!name || name != probe->file->items[probe->theirs->at[theirs].item].name)
		return;
	fit->touches = fit->anchored = true;
	fit->score += TELLING_SCORE;
}

int unit_parent(const struct code *code, int index, int *indent)
{
	while (--index >= 0 && *indent > 0) {
		const struct unit *unit = &code->statements.at[index];

		if (unit_is_directive(code, unit) || unit_is_label(code, unit) ||
		    unit->indent >= *indent)
			continue;
		if (!unit->indent)
			break;
		/* An else leads on to its if. */
		*indent = unit->indent + token_in(code, unit->token, "} else ");
		return index;
	}
	return -1;
}

enum lack plan_lacks(struct plan *plan, const struct edit *edit, const struct code *code, int token)
{
	const char *path = edit->path ?: patch_file_path(edit->hunk->file);
	const struct code *file = tree_code(plan->tree, path);
	const struct item *item = file ? code_item(file, edit->scope) : NULL;
	const char *name = code->tokens[token].text;
	const struct view *view = plan_view(plan, path);
	g_autofree char *elsewhere = NULL;

	if (!token_is_name(code, token) || !token_is_telling(code, token) ||
	    token_is(code, token + 1, ":"))
		return LACK_NONE;
	if (!token_is_member(code, token) && !token_is(code, token + 1, "(") &&
	    !name_is_upper(name) && !token_in(code, token - 1, "struct union enum ")) {
		int argument, call = decl_enclosing_call(code, token, &argument);

		/* The last arguments of a macro in capitals name fields of the device. */
		if (call < 0 || !argument || !name_is_upper(token_text(code, call)) ||
		    !token_is(code, token - 1, ",") || !token_is(code, token + 1, ")") ||
		    !g_str_has_prefix(token_text(code, call), "MLX5_CAP"))
			return item && !code_uses(file, item_first_token(file, item),
						  item_end_token(file, item), name) ?
				       LACK_LOCAL :
				       LACK_NONE;
	}
	if (!view_can_judge(view, name) || view_mentions(view, name))
		return LACK_NONE;
	elsewhere = driver_mentions(plan->tree, path, name);
	return elsewhere ? LACK_NONE : LACK_GLOBAL;
}

static bool names_what_tree_lacks(const struct probe *probe, const struct unit *unit)
{
	for (int i = unit->token; i <= unit_last(unit); i++)
		if (plan_lacks(probe->plan, probe->edit, probe->hunk, i))
			return true;
	return false;
}

static const char *first_callee(const struct code *code, const struct unit *unit)
{
	for (int i = unit->token; i < unit_last(unit); i++)
		if (token_is_name(code, i) && token_is(code, i + 1, "("))
			return code->tokens[i].text;
	return NULL;
}

bool probe_same_call(const struct probe *probe, int ours, int theirs)
{
	const char *callee = first_callee(probe->hunk, &probe->hunk->statements.at[ours]);

	return callee && callee == first_callee(probe->file, &probe->file->statements.at[theirs]);
}

/* "if (err)" is only as good as the statement that sets err. */
static bool same_producer(const struct probe *probe, int ours, int theirs)
{
	const struct unit *u, *v;

	if (!ours || !theirs)
		return true;
	u = &probe->hunk->statements.at[ours - 1];
	v = &probe->file->statements.at[theirs - 1];
	return !token_is(probe->hunk, u->token + 1, "=") ||
	       units_match(probe->hunk, u, probe->file, v) ||
	       probe_same_call(probe, ours - 1, theirs - 1);
}

/* Holds the conditions that the hunk shows above the edit against those in the file. */
static const char *guard_flaw(const struct probe *probe, const struct candidate *c, int ours,
			      int theirs, int indent)
{
	int our_indent = indent, their_indent = indent + c->shift;

	while ((ours = unit_parent(probe->hunk, ours, &our_indent)) >= 0) {
		const struct unit *u = &probe->hunk->statements.at[ours], *v;

		theirs = unit_parent(probe->file, theirs, &their_indent);
		if (theirs < 0)
			return "upstream has it under a condition that is not there";
		v = &probe->file->statements.at[theirs];
		if (units_match(probe->hunk, u, probe->file, v)) {
			if (!u->telling && token_is(probe->hunk, u->token, "if") &&
			    !same_producer(probe, ours, theirs))
				return "the error check there belongs to another call";
			continue;
		}
		/* A condition that this tree could not spell is expected to differ. */
		if (unit_is_case(probe->hunk, u) || !c->down.touches || !c->up.touches ||
		    token_text(probe->hunk, u->token) != token_text(probe->file, v->token) ||
		    token_text(probe->hunk, unit_last(u)) !=
			    token_text(probe->file, unit_last(v)) ||
		    !names_what_tree_lacks(probe, u))
			return "the condition that guards it differs";
	}
	return NULL;
}

/* The indentation of a statement that would stand right above this one, or -1. */
static int level_above(const struct code *code, int index)
{
	for (; index < code->statements.len; index++) {
		const struct unit *unit = &code->statements.at[index];

		if (token_is(code, unit->token, "}") || unit_is_case(code, unit))
			return unit->indent + 8;
		if (!unit_is_directive(code, unit) && !unit_is_label(code, unit))
			return unit->indent;
	}
	return -1;
}

static bool follows(const struct code *code, int index,
		    bool (*is)(const struct code *, const struct unit *))
{
	return index > 0 && is(code, &code->statements.at[index - 1]);
}

static bool is_dead(const struct code *code, int index)
{
	return follows(code, index, unit_is_jump) && !follows(code, index - 1, unit_is_braceless);
}

static bool precedes_word(const struct code *code, int index, const char *word)
{
	return index < code->statements.len &&
	       token_is(code, code->statements.at[index].token, word);
}

static bool precedes_declaration(const struct code *code, int index)
{
	return index < code->statements.len &&
	       unit_is_declaration(code, &code->statements.at[index]);
}

/* The indentation of the edit's first statement, on the side that has one. */
static int edit_level(const struct probe *probe)
{
	enum side side = probe->count ? probe->side : !probe->side;
	const struct code *code = probe->edit->hunk->code[side];
	int first;

	edit_units(probe->edit, side, false, &first);
	if (precedes_word(code, first, "}") ||
	    (first < code->statements.len && unit_is_case(code, &code->statements.at[first])))
		return code->statements.at[first].indent;
	return level_above(code, first);
}

const char *boundary_flaw(const struct probe *probe, int at, int shift)
{
	const struct code *hunk = probe->hunk, *file = probe->file;
	const struct code *other = probe->edit->hunk->code[!probe->side];
	int first, count = edit_units(probe->edit, !probe->side, false, &first);
	int level = level_above(hunk, probe->first);
	bool declares;

	if (probe->edit->by_lines || !count)
		return NULL;
	if (!probe->item)
		return at && at < probe->theirs->len &&
				       probe->theirs->at[at - 1].item ==
					       probe->theirs->at[at].item &&
				       edit_has_statements(probe->edit) ?
			       "it is inside another definition" :
			       NULL;
	if (level_above(file, at) != (level < 0 ? edit_level(probe) : level) + shift ||
	    precedes_word(file, at, "else") != precedes_word(hunk, probe->first, "else"))
		return "the blocks there nest otherwise";
	if (probe->item->kind != ITEM_FUNCTION)
		return NULL;
	if (is_dead(file, at) && !is_dead(hunk, probe->first) &&
	    !unit_is_label(other, &other->statements.at[first]) &&
	    !unit_is_case(other, &other->statements.at[first]) && probe->first)
		return "it would never be reached there";
	declares = unit_is_declaration(other, &other->statements.at[first]);
	if (declares ? follows(hunk, probe->first, unit_is_declaration) &&
			       !follows(file, at, unit_is_declaration) &&
			       !token_is(file, probe->theirs->at[at].token - 1, "{") :
		       precedes_declaration(file, at) && !precedes_declaration(hunk, probe->first))
		return "it would mix declarations and statements";
	return NULL;
}

/* From the edit's own text if it has any, else from a neighbour that agrees. */
static int find_shift(const struct probe *probe, const struct candidate *c)
{
	int from = probe->count ? 0 : c->up.touches ? -1 : 0;
	int step = from < 0 ? -1 : 1;

	for (int i = probe->first + from, j = c->at + from;
	     i >= 0 && j >= 0 && i < probe->ours->len && j < probe->theirs->len;
	     i += step, j += step) {
		const struct unit *u = &probe->ours->at[i], *v = &probe->theirs->at[j];

		if (u->key != v->key)
			break;
		if (!unit_is_directive(probe->hunk, u) && !unit_is_label(probe->hunk, u))
			return v->indent - u->indent;
	}
	return 0;
}

static const char *find_flaw(const struct probe *probe, const struct candidate *c)
{
	int theirs, ours;
	const char *flaw = probe->count ? NULL : boundary_flaw(probe, c->at, c->shift);

	if (flaw || !probe->item || c->at >= probe->theirs->len ||
	    !edit_has_statements(probe->edit))
		return flaw;
	edit_units(probe->edit, probe->side, false, &ours);
	theirs = units_from_row(&probe->file->statements, probe->theirs->at[c->at].first);
	if (ours &&
	    follows(probe->hunk, ours, unit_is_braceless) !=
		    follows(probe->file, theirs, unit_is_braceless) &&
	    !probe->hunk->statements.at[ours - 1].cut_head)
		return "the condition that guards it differs";
	return guard_flaw(probe, c, ours, theirs, edit_level(probe));
}

void candidate_measure(const struct probe *probe, struct candidate *c)
{
	int below = probe->first + probe->count;
	int item = probe->item && c->at < probe->theirs->len ? probe->theirs->at[c->at].item : -1;

	c->up = fit_context(probe, probe->first - 1, c->at - 1, -1, item);
	c->down = fit_context(probe, below, c->end, 1, item);
	if (!probe->item) {
		fit_item(probe, &c->up, probe->first - 1, c->at - 1);
		fit_item(probe, &c->down, below, c->end);
	}
	c->score = c->up.score + c->down.score;
	c->shift = probe->item ? find_shift(probe, c) : 0;
	if (probe->count || c->up.touches || c->down.touches)
		c->flaw = find_flaw(probe, c);
}
