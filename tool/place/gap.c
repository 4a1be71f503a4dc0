// SPDX-License-Identifier: GPL-2.0-only
/*
 * Where the tree has code of its own between upstream's two neighbours, something has to tie the
 * new code to one side. Each reader below says which, or has no opinion.
 */
#include "place/gap.h"

#include "c/decl.h"
#include "place/align.h"

#define NO_OPINION (-1)

struct question {
	const struct region *region;
	const struct edit *edit;
	const struct piece *first, *last; /* of the new code; statements, if it has any */
	const struct piece *above, *below; /* the nearest that the tree has, or NULL */
	bool touches_above, touches_below; /* upstream has no statement in between */
	bool blank_above, blank_below;
	int shift;
	int low, high; /* the first and the last gap to choose from; foreign parts lie between */
};

static const struct unit *part_of(const struct question *q, int part)
{
	return region_part(q->region, part);
}

static bool all_foreign(const struct question *q,
			bool (*is)(const struct code *, const struct unit *))
{
	for (int part = q->low; part < q->high; part++)
		if (part_of(q, part)->tokens && !is(q->region->code, part_of(q, part)))
			return false;
	return true;
}

static bool is_statement(const struct code *code, const struct unit *unit)
{
	return !unit_is_declaration(code, unit);
}

static bool never(G_GNUC_UNUSED const struct code *code, G_GNUC_UNUSED const struct unit *unit)
{
	return false;
}

/* An else needs its if, a guard its statement, and an error check its call. */
static int by_syntax(const struct question *q)
{
	const struct code *code = q->first->code;
	int start = q->first->unit.token;

	if (q->touches_above && q->above->unit.tokens &&
	    (token_in(code, start, "else } ") ||
	     unit_is_braceless(q->above->code, &q->above->unit) ||
	     (token_is(code, start, "if") && !q->blank_above &&
	      token_is(q->above->code, q->above->unit.token + 1, "=") &&
	      code_uses(code, start, unit_last(&q->first->unit),
			token_text(q->above->code, q->above->unit.token)))))
		return q->low;
	if (q->touches_below && unit_is_braceless(q->last->code, &q->last->unit))
		return q->high;
	return NO_OPINION;
}

/* A comment belongs to what follows it. */
static int by_comment(const struct question *q)
{
	if (q->touches_below && !q->last->unit.tokens && !q->blank_below)
		return q->high;
	return q->above && q->below && all_foreign(q, never) ? q->low : NO_OPINION;
}

static int row_length(const struct code *code, const struct unit *unit)
{
	return code->rows[unit->first].len;
}

/* Declarations come first, and the longest of them first. */
static int by_declarations(const struct question *q)
{
	const struct code *code = q->region->code;
	int length = row_length(q->first->code, &q->first->unit), gap = q->low, end = q->low;

	if (q->region->kind != ITEM_FUNCTION || !q->first->unit.tokens)
		return NO_OPINION;
	if (!unit_is_declaration(q->last->code, &q->last->unit))
		return q->below && q->touches_below && all_foreign(q, unit_is_declaration) ?
			       q->high :
			       NO_OPINION;
	if (!q->above || all_foreign(q, is_statement))
		return q->above ? q->low : NO_OPINION;
	while (end < q->high && unit_is_declaration(code, part_of(q, end)))
		end++;
	if (q->touches_above != q->touches_below && (q->touches_above || end == q->high))
		return NO_OPINION;
	while (gap < end && row_length(code, part_of(q, gap)) > length)
		gap++;
	for (int part = gap; part < end; part++)
		if (row_length(code, part_of(q, part)) >= length)
			return NO_OPINION;
	return gap;
}

/* A new helper goes right above the function that calls it. */
static int by_caller(const struct question *q)
{
	const struct item *helper = q->last->item, *next;

	if (!q->region->between || !q->below || !helper || !helper->name ||
	    helper->kind != ITEM_FUNCTION)
		return NO_OPINION;
	for (const struct piece *piece = q->below;
	     piece < piece_at(q->region, OLD, piece_count(q->region, OLD)); piece++) {
		if (!piece->unit.tokens)
			continue;
		next = piece->item;
		return q->touches_below && next && next->kind != ITEM_DIRECTIVE &&
				       token_is(q->first->code, q->first->unit.token, "static") ?
			       q->high :
			       NO_OPINION;
	}
	return NO_OPINION;
}

/* The tree lacks one neighbour, and has the other. */
static int by_neighbour(const struct question *q)
{
	/* The end of a structure is no neighbour: its last member here may have come before or after. */
	if (q->touches_above == q->touches_below ||
	    (q->region->kind == ITEM_TYPE && q->touches_below && !q->below->unit.indent))
		return NO_OPINION;
	return q->touches_above ? q->low : q->high;
}

/* The new code ends or starts a paragraph, and the foreign code is a paragraph of its own. */
static int by_paragraph(const struct question *q)
{
	if (!q->touches_above || !q->touches_below || q->blank_above == q->blank_below)
		return NO_OPINION;
	if (q->blank_below)
		return part_blanks(q->region->code, q->low) ? q->low : NO_OPINION;
	return part_blanks(q->region->code, q->high) ? q->high : NO_OPINION;
}

/* Whether a statement at the new code's depth could stand in this gap, and be reached. */
static bool suits_nesting(const struct question *q, int gap)
{
	const struct code *code = q->region->code;
	int indent = q->first->unit.indent + q->shift, above = gap - 1, below = gap;

	if (!q->region->item || !q->first->unit.tokens || !q->first->unit.indent ||
	    token_in(q->first->code, q->first->unit.token, "} else case default "))
		return true;
	while (above > 0 &&
	       (!part_of(q, above)->tokens || unit_is_directive(code, part_of(q, above))))
		above--;
	while (below + 1 < code->parts.len &&
	       (!part_of(q, below)->tokens || unit_is_directive(code, part_of(q, below))))
		below++;
	if (above < 0 || below >= code->parts.len)
		return true;
	if (part_of(q, below)->indent > indent ||
	    (part_of(q, below)->indent == indent &&
	     token_in(code, part_of(q, below)->token, "} else ")))
		return unit_is_control(q->last->code, &q->last->unit) ||
		       q->last->unit.indent != q->first->unit.indent;
	if (part_of(q, above)->indent == indent && unit_is_jump(code, part_of(q, above)))
		return false;
	return part_of(q, above)->indent >= indent ||
	       token_in(code, unit_last(part_of(q, above)), "{ : ") ||
	       unit_is_braceless(code, part_of(q, above));
}

/* Foreign code at another depth is no choice at all. */
static void narrow_to_nesting(struct question *q)
{
	int low = q->low, high = q->high;

	while (low < high && !suits_nesting(q, low))
		low++;
	while (low < high && !suits_nesting(q, high))
		high--;
	if (q->above && q->below && suits_nesting(q, low)) {
		q->low = low;
		q->high = high;
	}
}

static int (*const readers[])(const struct question *) = {
	by_syntax, by_comment, by_declarations, by_caller, by_neighbour, by_paragraph,
};

static bool only_comments(const struct piece *from, const struct piece *to)
{
	for (; from < to; from++)
		if (from->unit.tokens)
			return false;
	return true;
}

static struct question ask(const struct region *region, const struct edit *edit)
{
	int above = align_nearest(region, OLD, edit->first[OLD] - 1, -1);
	int below = align_nearest(region, OLD, edit->end[OLD], 1);
	struct question q = { .region = region,
			      .edit = edit,
			      .first = piece_at(region, NEW, edit->first[NEW]),
			      .last = piece_at(region, NEW, edit->end[NEW] - 1),
			      .above = above < 0 ? NULL : piece_at(region, OLD, above),
			      .below = below < 0 ? NULL : piece_at(region, OLD, below) };

	q.blank_above = q.first->blanks;
	q.blank_below = edit->end[NEW] < piece_count(region, NEW) && q.last[1].blanks;
	q.touches_above =
		q.above && only_comments(q.above + 1, piece_at(region, OLD, edit->first[OLD]));
	q.touches_below = q.below && only_comments(piece_at(region, OLD, edit->end[OLD]), q.below);
	while (q.first < q.last && !q.first->unit.tokens)
		q.first++;
	while (q.last > q.first && !q.last->unit.tokens)
		q.last--;
	item_parts(region->code, region->item, &q.low, &q.high);
	q.low = q.above ? q.above->at + 1 : q.low;
	q.high = q.below ? q.below->at : q.high;
	for (int k = 0, best = 0; k < 2; k++) {
		const struct piece *near = k ? q.below : q.above;
		int trust = near && near->unit.indent && !near->unit.cut_head ?
				    near->likeness + 50 * (k ? q.touches_below : q.touches_above) :
				    0;

		if (trust > best && !((part_of(&q, near->at)->indent - near->unit.indent) % 8) &&
		    !region->between) {
			q.shift = part_of(&q, near->at)->indent - near->unit.indent;
			best = trust;
		}
	}
	return q;
}

/* Keeps a gap off a comment's inside, and the comment with its statement. */
static int outside_comment(const struct question *q, int gap)
{
	const struct code *code = q->region->code;
	bool upstream_parts_them = gap == q->high && q->below && q->above &&
				   !piece_at(q->region, OLD, q->edit->first[OLD] - 1)->unit.tokens;

	while (gap > q->low && gap < code->parts.len && !part_of(q, gap - 1)->tokens &&
	       !part_blanks(code, gap) &&
	       (!upstream_parts_them || code->rows[part_of(q, gap)->first].in_comment))
		gap--;
	return gap;
}

static bool is_inside_item(const struct region *region, int gap)
{
	return region->code->is_c && gap > 0 && gap < region->code->parts.len &&
	       !unit_is_directive(region->code, region_part(region, gap - 1)) &&
	       !unit_is_directive(region->code, region_part(region, gap)) &&
	       region_part(region, gap)->item >= 0 &&
	       region_part(region, gap)->item == region_part(region, gap - 1)->item;
}

/* A function that gets a result has a bare "return;" at its end here. */
static bool replaces_return(const struct question *q)
{
	return q->high == q->low + 1 && q->touches_below && !q->below->unit.indent &&
	       token_is(q->last->code, q->last->unit.token, "return") &&
	       part_of(q, q->low)->tokens == 2 &&
	       token_is(q->region->code, part_of(q, q->low)->token, "return");
}

static bool has_landmark(const struct region *region, const struct edit *edit)
{
	int found = 0, all = 0;

	for (int step = -1; step <= 1; step += 2) {
		for (int i = step < 0 ? edit->first[OLD] - 1 : edit->end[OLD], seen = 0;
		     i >= 0 && i < piece_count(region, OLD) && seen < 6; i += step, seen++) {
			const struct piece *piece = piece_at(region, OLD, i);

			all += piece->unit.telling;
			found += piece_is_landmark(piece) &&
				 (piece->likeness >= 70 || piece->respelled);
		}
	}
	return found || !all;
}

static bool is_stub(const struct region *region)
{
	int first, end, ours = 0, theirs = 0;

	if (region->kind != ITEM_FUNCTION || !region->item)
		return false;
	item_parts(region->code, region->item, &first, &end);
	for (int part = first; part < end; part++)
		theirs += region_part(region, part)->indent && region_part(region, part)->tokens &&
			  !unit_is_jump(region->code, region_part(region, part));
	for_each_piece(region, OLD, piece)
		ours += piece->unit.indent && piece->unit.tokens && piece->unit.telling &&
			!unit_is_jump(piece->code, &piece->unit);
	return ours && !theirs;
}

/* Comments of one form differ in a line or two, so the line above has to be there. */
static bool continues_comment(const struct question *q)
{
	return q->above && q->above == piece_at(q->region, OLD, q->edit->first[OLD] - 1) &&
	       piece_is_exact(q->above);
}

static bool is_certain(const struct question *q, int at)
{
	int above = q->above ? align_margin(q->region, q->above) : 0;
	int below = q->below ? align_margin(q->region, q->below) : 0;

	if (q->above && q->below && (q->low == q->high || MIN(above, below) > 0))
		return MAX(above, below) >= ALIGN_CERTAIN;
	return (q->above && (at == q->low || !q->below) ? above : below) >= ALIGN_CERTAIN;
}

const char *gap_find(const struct region *region, const struct edit *edit, struct gap *gap)
{
	struct question q = ask(region, edit);
	int at;

	if ((!q.above && !q.below) || !has_landmark(region, edit) || is_stub(region))
		return "the code around it is not there";
	if (q.first->code->rows[q.first->unit.first].in_comment && !continues_comment(&q))
		return "the comment that it adds to is not there";
	if (replaces_return(&q)) {
		*gap = (struct gap){ q.low, q.high, 0 };
		return NULL;
	}
	narrow_to_nesting(&q);
	at = q.low == q.high ? q.low : NO_OPINION;
	for (size_t i = 0; at == NO_OPINION && i < G_N_ELEMENTS(readers); i++)
		at = readers[i](&q);
	if (at == NO_OPINION)
		return q.touches_above || q.touches_below ?
			       "there are two plausible places, above and below code that upstream does not have" :
			       "the code on both sides of it reads otherwise";
	if (!is_certain(&q, at))
		return "there are two plausible places";
	at = outside_comment(&q, at);
	if (region->between && is_inside_item(region, at))
		return "it would land inside another definition";
	*gap = (struct gap){ at, at, q.shift };
	return NULL;
}
