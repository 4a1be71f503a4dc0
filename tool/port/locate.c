// SPDX-License-Identifier: GPL-2.0-only
/* Picks the one place for a side of an edit, or says why there is none. */
#include <stdlib.h>

#include "port/decl.h"
#include "port/fit.h"

/* Foreign statements that may stand between two of a fix that is present. */
#define PRESENT_GAP 8
/* And between a paragraph and the context beyond it. */
#define PARAGRAPH_GAP 8

static bool both(const struct candidate *c)
{
	return c->up.touches && c->down.touches;
}

static int anchors(const struct candidate *c)
{
	return c->up.anchored + c->down.anchored;
}

static bool perfect(const struct candidate *c)
{
	return c->up.perfect && c->down.perfect && c->score;
}

static bool in_scope(const struct probe *probe, int item)
{
	return scope_has(probe->edit, probe->side, item < 0 ? NULL : &probe->file->items[item]);
}

/* Where the edit's text ends if it starts here, or -1. Later fixes may have added to a new side. */
static int text_end(const struct probe *probe, int at, int gap)
{
	int shift = probe->theirs->at[at].indent - probe->ours->at[probe->first].indent;

	for (int i = probe->first; i < probe->first + probe->count; i++, at++) {
		const struct unit *unit = &probe->ours->at[i];
		int limit = MIN(probe->theirs->len, at + 1 + (i > probe->first ? gap : 0));
		int from = at;

		while (at < limit &&
		       (probe->theirs->at[at].key != unit->key ||
			(gap && probe->theirs->at[at].indent != unit->indent + shift)))
			at++;
		if (at == limit || (at > from && unit_is_braceless(probe->hunk, unit - 1)))
			return -1;
	}
	return at;
}

/* A bare return that ends a function is as good as none: a new return takes its place. */
static bool replaces_bare_return(const struct probe *probe, int at)
{
	const struct code *new = probe->edit->hunk->code[NEW];
	const struct unit *there = &probe->theirs->at[at];
	int first, count = edit_units(probe->edit, NEW, false, &first);

	return probe->side == OLD && !probe->edit->by_lines && count &&
	       token_is(new, new->statements.at[first + count - 1].token, "return") &&
	       at + 1 < probe->theirs->len && there->tokens == 2 &&
	       token_is(probe->file, there->token, "return") && !there[1].indent &&
	       token_is(probe->file, there[1].token, "}") && probe->first < probe->ours->len &&
	       probe->ours->at[probe->first].key == there[1].key;
}

static void add_boundaries(const struct probe *probe, int first, int end, GArray *candidates)
{
	for (int at = first; at <= end; at++) {
		struct candidate c = { .at = at, .end = at };
		int item = at < probe->theirs->len ? probe->theirs->at[at].item : -1;

		if (probe->item &&
		    (!at || !in_scope(probe, item) || probe->theirs->at[at - 1].item != item))
			continue;
		if (at < end && replaces_bare_return(probe, at))
			c.end = ++at;
		candidate_measure(probe, &c);
		if (anchors(&c) || both(&c))
			g_array_append_val(candidates, c);
	}
}

static void add_texts(const struct probe *probe, int first, int end, int gap, GArray *candidates)
{
	for (int at = first; at < end; at++) {
		struct candidate c = { .at = at, .end = text_end(probe, at, gap) };

		if (c.end < 0 || c.end > end || !in_scope(probe, probe->theirs->at[at].item))
			continue;
		candidate_measure(probe, &c);
		g_array_append_val(candidates, c);
	}
}

static int rank(const struct probe *probe, const struct candidate *c)
{
	int rank = 4 * c->score + 2 * both(c) + anchors(c);

	/* All boundaries in a stretch of foreign code score about the same. */
	return !probe->count && c->flaw ? rank - 4 * TELLING_SCORE + 1 : rank;
}

static bool blank_above(const struct code *code, int row)
{
	return row > 0 &&
	       !code->rows[code_comment_above(code, row) - (code_comment_above(code, row) > 0)].key;
}

/*
 * Upstream may join the new code to one neighbour and part it from the other by a blank line. If
 * that paragraph has the same edge in the file, it is the place, unless the foreign code beyond
 * could matter: a call, a condition or a jump.
 */
static bool keeps_paragraph(const struct probe *probe, const struct candidate *c, int other)
{
	const struct edit *edit = probe->edit;
	const struct code *new = edit->hunk->code[NEW];
	int first, count = edit_units(edit, NEW, false, &first);
	const struct unit *units = new->statements.at;
	bool below = other > c->at;

	if (probe->count || probe->side == NEW || edit->by_lines || !first ||
	    first + count >= new->statements.len || c->at == probe->theirs->len ||
	    !(below ? c->up.anchored : c->down.anchored) ||
	    blank_above(new, units[first].first) == below ||
	    blank_above(new, units[first + count].first) != below ||
	    !blank_above(probe->file, probe->theirs->at[c->at].first))
		return false;
	for (int u = MIN(c->at, other); u < MAX(c->at, other) && probe->item; u++)
		for (int i = probe->theirs->at[u].token; i <= unit_last(&probe->theirs->at[u]); i++)
			if (token_in(probe->file, i, "( : ") || probe->file->tokens[i].cpp ||
			    unit_is_jump(probe->file, &probe->theirs->at[u]))
				return false;
	return abs(other - c->at) <= PARAGRAPH_GAP;
}

static bool defeats(const struct probe *probe, const struct candidate *best,
		    const struct candidate *rival)
{
	if (!probe->count && rival->flaw)
		return true;
	if ((perfect(best) && !perfect(rival)) || keeps_paragraph(probe, best, rival->at))
		return true;
	if (both(rival) && anchors(rival))
		return anchors(best) == 2 && best->score >= 2 * rival->score;
	if (both(best) && anchors(best))
		return best->score >= rival->score;
	return anchors(best) && best->score >= 2 * rival->score;
}

static int count_units(const struct edit *edit, enum side side,
		       bool (*is)(const struct code *, const struct unit *))
{
	const struct code *code = edit->hunk->code[side];
	int first, count = edit_units(edit, side, edit->by_lines, &first), found = 0;
	const struct units *units = edit->by_lines ? &code->lines : &code->statements;

	for (int u = first; u < first + count; u++)
		found += is(code, &units->at[u]);
	return found;
}

static bool is_telling(G_GNUC_UNUSED const struct code *code, const struct unit *unit)
{
	return unit->telling;
}

/* Whether the added code opens, closes or guards what is around it. */
static bool leans_on_neighbours(const struct edit *edit)
{
	const struct code *code = edit->hunk->code[NEW];
	int first, end, depth = 0;

	edit_tokens(edit, NEW, &first, &end);
	for (int i = first; i < end && depth >= 0; i++)
		depth += token_is(code, i, "{") - token_is(code, i, "}");
	return depth || token_is(code, first, "else") || count_units(edit, NEW, unit_is_label) ||
	       unit_is_braceless(code, &code->statements.at[code->tokens[end - 1].unit]);
}

/* Among error labels, the order of the statements is all that matters. */
static bool is_unwinding(const struct probe *probe, int at)
{
	const struct unit *units = probe->theirs->at;

	for (int u = at - 1; u > 0 && units[u].item == units[at].item; u--)
		if (unit_is_label(probe->file, &units[u]))
			return u > at - 12 && units[u - 1].indent == 8 && units[at].indent <= 8 &&
			       token_is(probe->file, units[u - 1].token, "return");
	return false;
}

/* Whether the added code reads what the statement above it sets. */
static bool reads_predecessor(const struct probe *probe)
{
	const struct unit *above = probe->first ? &probe->ours->at[probe->first - 1] : NULL;
	const struct code *new = probe->edit->hunk->code[NEW];
	int first, end;

	if (!above || !token_is(probe->hunk, above->token + 1, "="))
		return false;
	edit_tokens(probe->edit, NEW, &first, &end);
	for (int i = first; i < end; i++)
		if (new->tokens[i].text == probe->hunk->tokens[above->token].text &&
		    !token_is_member(new, i))
			return !token_is(new, i + 1, "=");
	return false;
}

/* With one neighbour gone, foreign code may stand where the new code belongs: above or below? */
static int other_boundary(const struct probe *probe, const struct candidate *c)
{
	const struct fit *loose = c->up.touches ? &c->down : &c->up;
	int step = c->up.touches ? 1 : -1;

	for (int i = 1; !loose->alike && i <= loose->gap; i++)
		if (!boundary_flaw(probe, c->at + i * step, c->shift))
			return keeps_paragraph(probe, c, c->at + loose->gap * step) ?
				       -1 :
				       c->at + i * step;
	return -1;
}

static const char *doubt_insertion(const struct probe *probe, const struct candidate *c)
{
	if (both(c))
		return (anchors(c) && (!probe->item || c->up.telling + c->down.telling)) ||
				       perfect(c) ?
			       NULL :
			       "too little of its context is there";
	if (probe->edit->by_lines)
		return probe->edit->role == ROLE_COSMETIC ? NULL :
							    "the code on one side of it differs";
	if (probe->item && leans_on_neighbours(probe->edit))
		return "it encloses or labels code that differs there";
	if (probe->item && is_unwinding(probe, c->at))
		return "the error path around it differs";
	if (!c->up.touches && reads_predecessor(probe) &&
	    !probe_same_call(probe, probe->first - 1, c->at - 1))
		return "it checks the result of a statement that is not there";
	if (probe->item && c->up.telling + c->down.telling < (probe->edit->scope ? 1 : 2))
		return "too little of its context is there";
	return NULL;
}

static const char *doubt_text(const struct probe *probe, const struct candidate *c)
{
	int telling = count_units(probe->edit, probe->side, is_telling);
	bool named = probe->edit->scope || !probe->item;
	bool declares = count_units(probe->edit, probe->side, unit_is_declaration) == probe->count;

	if (perfect(c) || (both(c) && anchors(c) && (telling || c->up.anchored || c->up.perfect)))
		return NULL;
	if (!telling)
		return named && (c->up.anchored || (c->down.anchored && declares)) ?
			       NULL :
			       "its lines are common ones, and the code above them differs";
	if (anchors(c) || (named && ((telling > 1 && probe->side == OLD) || !probe->item)))
		return NULL;
	if (named && probe->side == OLD &&
	    (declares || c->score >= TELLING_SCORE || (c->up.alike && c->down.alike)))
		return NULL;
	return "none of its context is there";
}

static const char *find_doubt(const struct probe *probe, const struct candidate *c)
{
	const struct edit *edit = probe->edit;

	/* Years on, the statements of a fix tell it apart, whatever guards them by then. */
	if (probe->side == NEW && probe->plan->younger &&
	    count_units(edit, NEW, is_telling) > (anchors(c) && !edit_is_insertion(edit) ? 0 : 1))
		return NULL;
	if (c->flaw)
		return c->flaw;
	if (probe->side == NEW && !probe->count)
		return (both(c) && perfect(c)) || (anchors(c) && (c->up.touches || c->up.alike) &&
						   (c->down.touches || c->down.alike)) ?
			       NULL :
			       "other code stands in its place";
	if (probe->side == NEW)
		return doubt_text(probe, c);
	if (!both(c) &&
	    (c->shift || edit->strained || (edit->by_lines && edit->role == ROLE_BEHAVIOUR)))
		return "the code on one side of it differs";
	if ((c->up.other_exit || c->down.other_exit) && count_units(edit, NEW, unit_is_jump))
		return "it adds a way out, and the error handling around it differs";
	return probe->count ? doubt_text(probe, c) : doubt_insertion(probe, c);
}

static struct place choose(const struct probe *probe, const GArray *candidates)
{
	const struct candidate *all = (const struct candidate *)candidates->data, *best = all;
	struct place place = { .status = PLACE_DOUBTFUL };
	int other = -1;

	for (const struct candidate *c = all; c < all + candidates->len; c++)
		if (rank(probe, c) > rank(probe, best))
			best = c;
	for (const struct candidate *c = all, *top = best; c < all + candidates->len; c++)
		if (!both(top) && !c->flaw && c != top && keeps_paragraph(probe, c, top->at))
			best = c;
	for (const struct candidate *c = all; c < all + candidates->len; c++)
		if (c != best && !defeats(probe, best, c))
			other = c->at;
	if (other < 0 && !probe->count && !both(best) && probe->side == OLD)
		other = other_boundary(probe, best);
	place.score = best->score;
	place.anchors = anchors(best);
	place.both = both(best);
	place.perfect = perfect(best);
	place.shift = best->shift;
	place.doubt = find_doubt(probe, best);
	if (!candidate_rows(probe, best, &place) && probe->side == OLD && !place.doubt)
		place.doubt = "a comment that it would remove differs";
	if (other >= 0 && !best->flaw && (probe->side == OLD || !place.both || !probe->count)) {
		place.doubt = "it has two plausible places";
		place.rival = probe_row(probe, other) + 1;
	}
	if (!place.doubt)
		place.status = PLACE_FOUND;
	return place;
}

static bool rows_equal(const struct code *hunk, const struct code *file, int at)
{
	for (int r = 0; r < hunk->n_rows; r++)
		if (hunk->rows[r].len != file->rows[at + r].len ||
		    hunk->rows[r].key != file->rows[at + r].key ||
		    memcmp(hunk->rows[r].text, file->rows[at + r].text, hunk->rows[r].len) != 0)
			return false;
	return true;
}

static int item_at_row(const struct code *file, int row)
{
	int u = units_from_row(&file->statements, row);

	return u < file->statements.len ? file->statements.at[u].item : -1;
}

/* The whole hunk, byte for byte, as git apply would find it, but only inside the scope. */
static struct place find_exact(const struct probe *probe, int first, int end)
{
	struct place place = { .status = PLACE_NONE };

	for (int at = 0; probe->hunk->n_rows && at + probe->hunk->n_rows <= probe->file->n_rows;
	     at++) {
		int from = at + probe->edit->first[probe->side],
		    to = at + probe->edit->end[probe->side];

		if (from < first || to > end || !rows_equal(probe->hunk, probe->file, at) ||
		    !in_scope(probe, item_at_row(probe->file, from)))
			continue;
		/* A hunk with no context below belongs to the end of its file. */
		if (from == to && probe->edit->end[probe->side] == probe->hunk->n_rows &&
		    to < probe->file->n_rows)
			continue;
		if (place.status) {
			place.status = PLACE_DOUBTFUL;
			place.doubt = "it has two plausible places";
			place.rival = from + 1;
			break;
		}
		place = (struct place){ .status = PLACE_FOUND,
					.first = from,
					.end = to,
					.anchors = 2,
					.score = 1000,
					.both = true,
					.perfect = true,
					.exact = true };
	}
	return place;
}

struct place edit_locate(struct plan *plan, const struct edit *edit, enum side side, int first,
			 int end)
{
	g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(struct candidate));
	struct probe probe = { .plan = plan,
			       .edit = edit,
			       .side = side,
			       .hunk = edit->hunk->code[side],
			       .file = tree_code(plan->tree, edit->path) };
	struct place place = find_exact(&probe, first, end);

	if (place.status)
		return place;
	probe.ours = edit->by_lines ? &probe.hunk->lines : &probe.hunk->statements;
	probe.theirs = edit->by_lines ? &probe.file->lines : &probe.file->statements;
	probe.count = edit_units(edit, side, edit->by_lines, &probe.first);
	probe.item = probe.hunk->statements.len ? edit->item[side] : NULL;
	first = units_from_row(probe.theirs, first);
	end = units_from_row(probe.theirs, end);
	if (probe.count)
		add_texts(&probe, first, end, 0, candidates);
	else
		add_boundaries(&probe, first, end, candidates);
	if (!candidates->len && side == NEW && probe.count > 1 && !edit->by_lines)
		add_texts(&probe, first, end, PRESENT_GAP, candidates);
	return candidates->len ? choose(&probe, candidates) : place;
}
