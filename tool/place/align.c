// SPDX-License-Identifier: GPL-2.0-only
/*
 * The best chain of matches between upstream's statements and the tree's. The table is filled
 * from both ends, which also gives the best chain through any other match: the margin.
 */
#include "place/align.h"

#include "c/likeness.h"
#include "util/diff.h"

#define WORTH_PLAIN 8
#define WORTH_COMMENT 14
#define WORTH_INDENT 2
#define WORTH_BLANK 1
#define LIKENESS_MIN 50
#define COST_FOREIGN 2
#define COST_FOREIGN_MAX 14
#define COST_FOREIGN_ITEMS 6 /* the most between items, whose order says less */
/* Longer sides are cut at statements that occur once, so that time grows with their length. */
#define PIECES_MAX 64
#define CELLS_MAX (1 << 22)

enum shape {
	SHAPE_COMMENT,
	SHAPE_DIRECTIVE,
	SHAPE_LABEL,
	SHAPE_CASE,
	SHAPE_JUMP,
	SHAPE_CONTROL,
	SHAPE_BRACE,
	SHAPE_OTHER,
};

struct trait {
	enum shape shape;
	guint64 names; /* one bit for each, to pass over most pairs quickly */
};

static struct trait trait_of(const struct code *code, const struct unit *unit)
{
	struct trait trait = { SHAPE_OTHER, 0 };

	for (int i = unit->token; i <= unit_last(unit); i++)
		if (code->tokens[i].kind != TOKEN_PUNCT)
			trait.names |= 1ULL << key_mix(0, (guintptr)code->tokens[i].text) % 64;
	if (!unit->tokens)
		trait.shape = SHAPE_COMMENT;
	else if (!code->is_c)
		trait.shape = SHAPE_OTHER;
	else if (unit_is_directive(code, unit))
		trait.shape = SHAPE_DIRECTIVE;
	else if (unit_is_label(code, unit))
		trait.shape = SHAPE_LABEL;
	else if (unit_is_case(code, unit))
		trait.shape = SHAPE_CASE;
	else if (unit_is_jump(code, unit))
		trait.shape = SHAPE_JUMP;
	else if (unit_is_control(code, unit))
		trait.shape = SHAPE_CONTROL;
	else if (!trait.names)
		trait.shape = SHAPE_BRACE;
	return trait;
}

static bool is_head(const struct code *code, const struct unit *unit, const struct item *item)
{
	return code->is_c && item && !item->headless && unit->tokens &&
	       unit->first == code->statements.at[item->unit].first;
}

static bool is_outer_brace(const struct piece *piece)
{
	return piece->unit.tokens && !piece->unit.indent &&
	       token_in(piece->code, piece->unit.token, "{ } ");
}

bool piece_is_landmark(const struct piece *piece)
{
	return piece->at >= 0 && (piece->unit.telling || is_outer_brace(piece));
}

struct table {
	struct region *region;
	struct piece *pieces;
	int rows, first, columns; /* pieces; the tree's parts */
	guint8 *likeness, *worth;
	bool whole_file;
};

static int likeness_at(const struct table *table, const struct piece *piece, struct trait ours,
		       int part, struct trait theirs)
{
	const struct region *region = table->region;
	const struct unit *unit = region_part(region, part);
	const struct item *item = unit->item >= 0 ? &region->code->items[unit->item] : NULL;
	bool cut = piece->unit.cut_head || piece->unit.cut_tail;
	bool heads =
		item && piece->item && is_head(region->code, unit, item) &&
		(piece->item->headless ? piece->unit.cut_head && !!piece->unit.tokens :
					 !piece->unit.indent && piece->unit.telling &&
						 !unit_is_label(piece->code, &piece->unit) &&
						 !unit_is_condition(piece->code, &piece->unit));
	bool namesake = !table->whole_file ||
			(ours.shape == SHAPE_DIRECTIVE && piece->unit.key == unit->key) ||
			!piece->item || !item || piece->item->name == item->name;
	int likeness;

	/* Between items, what a function or a name is called decides, not how it looks. */
	if (!namesake && (piece->item->name ? !piece->unit.telling || !piece->item->headless ||
						      code_item(region->code, piece->item->name) :
					      !piece->item->headless))
		return 0;
	if (piece->unit.key == unit->key)
		return 100;
	if (heads && !piece->item->headless && (item->name || !table->whole_file) &&
	    ours.shape == theirs.shape)
		return MAX(75, unit_likeness(piece->code, &piece->unit, region->code, unit));
	if (ours.shape != theirs.shape && !(cut && ours.shape != SHAPE_COMMENT))
		return 0;
	if (ours.shape == SHAPE_LABEL || ours.shape == SHAPE_JUMP)
		return MAX(LIKENESS_MIN,
			   unit_likeness(piece->code, &piece->unit, region->code, unit));
	if ((ours.shape != SHAPE_COMMENT && !(ours.names & theirs.names)) ||
	    (ours.shape == SHAPE_DIRECTIVE &&
	     token_is(piece->code, piece->unit.token + 1, "include")))
		return 0;
	likeness = unit_likeness(piece->code, &piece->unit, region->code, unit);
	return likeness >= LIKENESS_MIN ? likeness : 0;
}

static int worth_of(const struct region *region, const struct piece *piece, int part, int likeness)
{
	int worth = !piece->unit.telling && !is_outer_brace(piece) ? WORTH_PLAIN :
		    piece->unit.tokens				   ? ALIGN_TELLING :
								     WORTH_COMMENT;

	if (likeness < 100)
		worth = MAX(1, worth * (likeness - 35) / (piece->unit.tokens ? 80 : 200));
	if (piece->unit.indent == region_part(region, part)->indent)
		worth += WORTH_INDENT;
	else if (!piece->unit.telling &&
		 (!piece->unit.indent || !region_part(region, part)->indent))
		return 0;
	return worth + (!piece->blanks == !part_blanks(region->code, part) ? WORTH_BLANK : 0);
}

/* From each telling name to the one part that has it, plus one; to -1 if several have. */
static GHashTable *find_homes(const struct table *table)
{
	const struct code *code = table->region->code;
	GHashTable *homes = g_hash_table_new(NULL, NULL);

	for (int j = 0; j < table->columns && !table->whole_file; j++) {
		const struct unit *unit = region_part(table->region, table->first + j);

		for (int i = unit->token; i <= unit_last(unit); i++) {
			int home =
				GPOINTER_TO_INT(g_hash_table_lookup(homes, code->tokens[i].text));

			if (token_is_telling(code, i))
				g_hash_table_insert(
					homes, (char *)code->tokens[i].text,
					GINT_TO_POINTER(home && home != j + 1 ? -1 : j + 1));
		}
	}
	return homes;
}

/* The column that alone has one of the piece's names, or -1. */
static int home_of(GHashTable *homes, const struct piece *piece)
{
	for (int i = unit_last(&piece->unit); i >= piece->unit.token; i--)
		if (GPOINTER_TO_INT(g_hash_table_lookup(homes, token_text(piece->code, i))) > 0)
			return GPOINTER_TO_INT(
				       g_hash_table_lookup(homes, token_text(piece->code, i))) -
			       1;
	return -1;
}

static void fill_worth(struct table *table)
{
	g_autoptr(GHashTable) homes = find_homes(table);
	g_autofree struct trait *traits = g_new(struct trait, table->columns + 1);

	for (int j = 0; j < table->columns; j++)
		traits[j] =
			trait_of(table->region->code, region_part(table->region, table->first + j));
	for (int i = 0, cell = 0; i < table->rows; i++) {
		const struct piece *piece = &table->pieces[i];
		struct trait trait = trait_of(piece->code, &piece->unit);
		int home = home_of(homes, piece), row = cell;

		for (int j = 0; j < table->columns; j++, cell++) {
			table->likeness[cell] =
				likeness_at(table, piece, trait, table->first + j, traits[j]);
			if (table->likeness[cell])
				table->worth[cell] =
					worth_of(table->region, piece, table->first + j,
						 table->likeness[cell]);
		}
		/* Of several statements that only resemble it, one has a name that no other has. */
		for (int j = 0; home >= 0 && table->worth[row + home] && j < table->columns; j++)
			if (j != home && table->likeness[row + j] < 100)
				table->worth[row + j] /= 3;
	}
}

static int cost_max(const struct table *table)
{
	return table->region->between ? COST_FOREIGN_ITEMS : COST_FOREIGN_MAX;
}

/* For each match, the best chain that ends in it; with step -1, that starts from it. */
static int *fill_chains(const struct table *table, int step)
{
	int columns = table->columns, *chains = g_new0(int, table->rows *columns + 1);
	/* The best so far up to a column: less the foreign parts since, as it is, and before a cut. */
	g_autofree int *near = g_new0(int, columns + 1), *any = g_new0(int, columns + 1);
	g_autofree int *apart = g_new0(int, columns + 1);

	for (int k = 0; k < table->rows; k++) {
		int i = step > 0 ? k : table->rows - 1 - k, near_before = 0, any_before = 0;

		if (k && table->pieces[step > 0 ? i : i + 1].resumes)
			memcpy(apart, any, (columns + 1) * sizeof(*apart));
		for (int c = 1; c <= columns; c++) {
			int cell = i * columns + (step > 0 ? c - 1 : columns - c);

			if (table->worth[cell])
				chains[cell] = table->worth[cell] +
					       MAX(MAX(near_before, any_before - cost_max(table)),
						   apart[c - 1]);
			near_before = near[c];
			any_before = any[c];
			near[c] = MAX(MAX(near[c], chains[cell]), near[c - 1] - COST_FOREIGN);
			any[c] = MAX(MAX(any[c], chains[cell]), any[c - 1]);
		}
	}
	return chains;
}

/* A fix that splits or renames a function leaves code in items that the region does not name. */
static bool side_spans_items(const struct region *region, enum side side)
{
	for_each_piece(region, side, piece)
		if (side == NEW && piece->unit.tokens && piece->item && !piece->item->headless &&
		    piece->item->kind == ITEM_FUNCTION && piece->item->name != region->name)
			return true;
	return false;
}

static int solve(struct region *region, enum side side, struct piece *pieces, int rows, int first,
		 int end)
{
	int columns = end - first, cells = rows * columns, best = 0, sum = 0, last = -1;
	g_autofree guint8 *likeness = g_new0(guint8, cells + 1), *worth = g_new0(guint8, cells + 1);
	struct table table = { region,	pieces,
			       rows,	first,
			       columns, likeness,
			       worth,	!region->item || side_spans_items(region, side) };
	g_autofree int *to = (fill_worth(&table), fill_chains(&table, 1));
	g_autofree int *from = fill_chains(&table, -1);
	bool apart = true;

	for (int cell = 0; cell < cells; cell++)
		best = MAX(best, to[cell]);
	for (int i = 0; i < rows; i++) {
		int chosen = -1, second = 0;

		apart |= pieces[i].resumes;
		for (int j = 0, cell = i * columns; j < columns; j++, cell++) {
			int through = worth[cell] ? to[cell] + from[cell] - worth[cell] : 0;
			int cost = apart ? 0 : MIN(COST_FOREIGN * (j - last - 1), cost_max(&table));

			if (chosen < 0 && j > last && through && through == best &&
			    to[cell] == sum - cost + worth[cell])
				chosen = cell;
			else
				second = MAX(second, through);
		}
		if (chosen < 0)
			continue;
		last = chosen - i * columns;
		sum = to[chosen];
		apart = false;
		pieces[i].at = first + last;
		pieces[i].likeness = likeness[chosen];
		pieces[i].margin = best - second;
	}
	return best;
}

static int solve_long(struct region *region, enum side side, struct piece *pieces, int rows,
		      int first, int end)
{
	g_autofree guint64 *ours = g_new(guint64, rows), *theirs = g_new(guint64, end - first + 1);
	g_autofree int *anchors = NULL;
	int score = 0, top = 0, left = first;

	for (int i = 0; i < rows; i++)
		ours[i] = pieces[i].unit.key;
	for (int j = first; j < end; j++)
		theirs[j - first] = region_part(region, j)->key;
	anchors = diff_anchors(ours, rows, theirs, end - first);
	for (int i = 0; i <= rows; i++) {
		int right = i < rows ? first + anchors[i] + 1 : end, count = MIN(i + 1, rows) - top;

		if (i < rows &&
		    (anchors[i] < 0 || !pieces[i].unit.telling || count < PIECES_MAX / 4))
			continue;
		/* Each stretch begins and ends with its anchor. */
		if ((gint64)count * (right - left) <= CELLS_MAX)
			score += solve(region, side, pieces + top, count, left, right);
		if (i < rows) {
			pieces[i].at = right - 1;
			pieces[i].likeness = 100;
			pieces[i].margin = ALIGN_TELLING;
		}
		top = i + 1;
		left = right;
	}
	return score;
}

void align_side(struct region *region, enum side side)
{
	int rows = piece_count(region, side), first, end;

	for_each_piece(region, side, piece) {
		piece->at = -1;
		piece->likeness = piece->margin = 0;
	}
	item_parts(region->code, side_spans_items(region, side) ? NULL : region->item, &first,
		   &end);
	region->score[side] = (rows > PIECES_MAX ? solve_long : solve)(
		region, side, piece_at(region, side, 0), rows, first, end);
}

int align_nearest(const struct region *region, enum side side, int from, int step)
{
	for (int i = from; i >= 0 && i < piece_count(region, side); i += step) {
		if (i + (step < 0) < piece_count(region, side) &&
		    piece_at(region, side, i + (step < 0))->resumes && (i || step < 0))
			break;
		if (piece_at(region, side, i)->at >= 0)
			return i;
	}
	return -1;
}

int align_margin(const struct region *region, const struct piece *piece)
{
	const struct piece *first = piece_at(region, OLD, 0),
			   *last = first + piece_count(region, OLD) - 1;
	int margin = piece->margin;

	for (const struct piece *up = piece;
	     up > first && !up->resumes && up[-1].at >= 0 && up[-1].at == up->at - 1; up--)
		margin = MAX(margin, up[-1].margin);
	for (const struct piece *down = piece;
	     down < last && !down[1].resumes && down[1].at == down->at + 1; down++)
		margin = MAX(margin, down[1].margin);
	/* A tie is a tie, whatever stands beside it. */
	return piece->margin ? margin : 0;
}
