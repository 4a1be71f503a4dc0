// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds the lines of a damaged hunk by a beam search over the ways to group its
 * pieces. A reading must fit the counts of the @@ line, pays for each unlikely
 * break, and earns for lines that follow each other in the source.
 */
#include "mail/guess.h"

#include <string.h>

#include "mail/pieces.h"
#include "mail/text.h"

#define BEAM 48
#define CONTEXT 3 /* lines, as diff writes by default */
#define MAX_LINE 200 /* bytes that pieces are joined up to */

/* A reading of the pieces before end. */
struct reading {
	const struct reading *before;
	int end;
	char op; /* of its last line; '@' for the heading */
	int cost;
	unsigned int old_lines, new_lines;
	int context; /* lines since the last change */
	bool changed;
	bool open; /* the last line leaves its statement unfinished */
	bool lone; /* the last line is a marker alone */
	guint old_key, new_key; /* of the last line on each side that is not blank */
	guint change; /* a hash of the pieces that are added and removed */
};

struct beam {
	struct reading best[BEAM];
	int count;
};

struct search {
	const struct patch_hunk *hunk;
	const struct source *source;
	struct pieces pieces;
	struct beam **beams; /* by end */
	int *marked_after; /* how many pieces from here on look like a change */
};

static void beam_offer(struct search *search, const struct reading *reading)
{
	struct beam *beam = search->beams[reading->end];
	struct reading *worst;

	if (!beam)
		beam = search->beams[reading->end] = g_new0(struct beam, 1);
	worst = beam->best;
	for (struct reading *r = beam->best; r < beam->best + beam->count; r++) {
		if (r->change == reading->change && r->old_lines == reading->old_lines &&
		    r->new_lines == reading->new_lines && r->old_key == reading->old_key &&
		    r->op == reading->op) {
			if (reading->cost < r->cost)
				*r = *reading;
			return;
		}
		if (r->cost > worst->cost)
			worst = r;
	}
	if (beam->count < BEAM)
		beam->best[beam->count++] = *reading;
	else if (reading->cost < worst->cost)
		*worst = *reading;
}

/* One line as it grows, piece by piece. */
struct line {
	GString *text;
	char op;
	int end;
	int cost;
	guint key, change;
};

static void line_start(struct line *line, const struct pieces *pieces, int at, char op)
{
	const char *piece = pieces->text[at];
	bool marked = op == '+' || op == '-' || (op == ' ' && *piece == ' ' && !pieces->bare);

	g_string_assign(line->text, piece + marked);
	line->op = op;
	line->end = at + 1;
	line->cost = op == '@' ? 0 : pieces_start_cost(pieces, at, op);
	line->key = source_key(0, line->text->str);
	line->change = source_pair(at, op) * 2654435761U;
}

static bool line_grow(struct line *line, const struct pieces *pieces)
{
	const char *piece = pieces->text[line->end];
	GString *text = line->text;
	size_t indent = strspn(text->str, " \t");

	if (!piece || text->len > MAX_LINE)
		return false;
	line->cost += pieces_join_cost(pieces, line->end, text->str + indent);
	while (text->len > indent && g_ascii_isspace(text->str[text->len - 1]))
		g_string_truncate(text, text->len - 1);
	if (text->len > indent || !indent)
		g_string_append_c(text, ' ');
	g_string_append(text, text_skip_space(piece));
	line->key = source_key(line->key, piece);
	line->change = source_pair(line->change, line->end++);
	return true;
}

static int evidence(const struct search *search, const struct reading *from,
		    const struct line *line)
{
	bool follows_old, follows_new;

	if (!source_knows(search->source, line->key))
		return 0;
	follows_old = source_knows(search->source, source_pair(from->old_key, line->key));
	follows_new = source_knows(search->source, source_pair(from->new_key, line->key));
	/* A tree with the fix has the new side, and one without it the old. */
	if ((line->op != '+' && follows_old) || (line->op != '-' && follows_new))
		return COST_ODD + COST_RARE;
	return line->op != '+' && line->text->len > 12 ? COST_USUAL : 0;
}

/* What the line's place in the hunk costs. */
static int place_cost(const struct search *search, const struct reading *from,
		      const struct line *line, bool blank)
{
	int cost = 0;

	if (blank && from->open)
		cost += COST_ABSURD;
	/* "+ x" is far more often one line than an added blank one before context. */
	if (search->pieces.flat && from->lone && line->op == ' ')
		cost += COST_RARE;
	if (line->op == '-' && from->op == '+')
		cost += COST_ODD;
	if (line->op == ' ' && from->context >= (from->changed ? 2 * CONTEXT : CONTEXT))
		cost += COST_RARE;
	return search->pieces.flat ? cost : cost / 2;
}

static void extend(struct search *search, const struct reading *from, const struct line *line,
		   int cost)
{
	const char *text = text_skip_space(line->text->str);
	struct reading to = *from;

	to.before = from;
	to.end = line->end;
	to.op = line->op;
	to.old_lines += line->op != '+';
	to.new_lines += line->op != '-';
	if (to.old_lines > search->hunk->old_count || to.new_lines > search->hunk->new_count)
		return;
	to.cost += cost + place_cost(search, from, line, !*text);
	to.context = line->op == ' ' ? from->context + 1 : 0;
	to.open = *text && strchr("=(&|", text[strlen(text) - 1]);
	to.lone = !*text && line->op != ' ';
	if (line->op != ' ') {
		to.changed = true;
		to.change += line->change;
	}
	if (*text) {
		to.cost -= evidence(search, from, line);
		to.old_key = line->op != '+' ? line->key : to.old_key;
		to.new_key = line->op != '-' ? line->key : to.new_key;
	}
	beam_offer(search, &to);
}

static void search_from(struct search *search, int at, char op, struct line *line)
{
	const struct beam *beam = search->beams[at];

	line_start(line, &search->pieces, at, op);
	do {
		int cost = line->cost + pieces_end_cost(&search->pieces, line->end,
							text_skip_space(line->text->str));

		/* A line of the source is a line, however odd it looks. */
		if (line->text->len > 12 && source_knows(search->source, line->key))
			cost = MIN(cost, pieces_start_cost(&search->pieces, at, op) + COST_USUAL);
		for (int i = 0; i < beam->count; i++)
			extend(search, &beam->best[i], line, cost);
	} while (line->cost < 2 * COST_ABSURD && line_grow(line, &search->pieces));
}

/* diff cuts the heading at 40 or 80 bytes, so it may end anywhere. */
static void search_heading(struct search *search, struct line *line)
{
	const struct pieces *pieces = &search->pieces;

	line_start(line, pieces, 0, '@');
	do {
		const char *text = text_skip_space(line->text->str);
		size_t len = strlen(text);
		struct reading reading = { .end = line->end, .op = '@', .cost = line->cost };

		if (len > 81)
			break;
		if (pieces->flat && len != 40 && len < 79)
			reading.cost += len ? pieces_end_cost(pieces, line->end, text) : COST_RARE;
		beam_offer(search, &reading);
	} while (line_grow(line, pieces));
}

/* The whole cost of a reading that stops here, or G_MAXINT if it cannot. */
static int final_cost(const struct search *search, const struct reading *reading)
{
	unsigned int lost = search->hunk->old_count - reading->old_lines;
	unsigned int context = reading->context;
	int cost = reading->cost + COST_ABSURD * search->marked_after[reading->end];

	if (!reading->changed || lost != search->hunk->new_count - reading->new_lines)
		return G_MAXINT;
	/* Only blank lines get lost, and no two of them stand together. */
	if (search->pieces.gapless ? lost > reading->old_lines / 2 + 1 : lost > 1)
		return G_MAXINT;
	cost += (int)lost + (reading->end < search->pieces.count ? COST_USUAL : 0);
	if (context > CONTEXT)
		cost += COST_RARE * (context - CONTEXT);
	if (context + MIN(lost, 1) < CONTEXT - 1)
		cost += COST_ODD;
	return cost;
}

static const struct reading *cheapest(const struct search *search, const struct reading *rival)
{
	const struct reading *best = NULL;
	int least = G_MAXINT;

	for (int at = 1; at <= search->pieces.count; at++) {
		for (int i = 0; search->beams[at] && i < search->beams[at]->count; i++) {
			const struct reading *reading = &search->beams[at]->best[i];
			int cost = final_cost(search, reading);

			if (cost < least && (!rival || reading->change != rival->change)) {
				least = cost;
				best = reading;
			}
		}
	}
	return best;
}

static void search_run(struct search *search, struct line *line)
{
	const struct pieces *pieces = &search->pieces;

	search->beams = g_new0(struct beam *, pieces->count + 1);
	search->marked_after = g_new0(int, pieces->count + 1);
	for (int at = pieces->count - 1; at > 0; at--)
		search->marked_after[at] = search->marked_after[at + 1] +
					   text_matches("^[-+](?![-+=]{2})", pieces->text[at]);
	search_heading(search, line);
	for (int at = 1; at < pieces->count; at++) {
		char first = pieces->text[at][0];

		if (!search->beams[at])
			continue;
		if (first == '+' || first == '-')
			search_from(search, at, first, line);
		search_from(search, at, ' ', line);
	}
}

static void search_clear(struct search *search)
{
	for (int at = 0; search->beams && at <= search->pieces.count; at++)
		g_free(search->beams[at]);
	g_free(search->beams);
	g_free(search->marked_after);
	pieces_clear(&search->pieces);
}

static void hunk_fill(struct patch_hunk *hunk, const struct pieces *pieces,
		      const struct reading *reading, struct line *line)
{
	if (reading->before)
		hunk_fill(hunk, pieces, reading->before, line);
	line_start(line, pieces, reading->before ? reading->before->end : 0, reading->op);
	while (line->end < reading->end)
		line_grow(line, pieces);
	if (reading->before) {
		patch_add_line(hunk, line->op, line->text->str);
	} else {
		g_free(hunk->heading);
		hunk->heading = g_strstrip(g_strdup(line->text->str));
	}
}

/* The text around the first piece that the two readings give to different sides. */
static char *difference(const struct pieces *pieces, const struct reading *a,
			const struct reading *b)
{
	GString *text = g_string_new(NULL);
	int first = 1;

	for (int at = MAX(a->end, b->end) - 1; at > 0; at--) {
		while (a->before && a->before->end > at)
			a = a->before;
		while (b->before && b->before->end > at)
			b = b->before;
		if (a->op != b->op && (strchr("+-", a->op) || strchr("+-", b->op)))
			first = at;
	}
	for (int at = first; at < pieces->count && text->len < 40; at++)
		g_string_append_printf(text, "%s ", text_skip_space(pieces->text[at]));
	return g_strchomp(g_string_free(text, FALSE));
}

bool guess_hunk(struct patch_hunk *hunk, const struct source *source, char **doubt, GError **err)
{
	__attribute__((cleanup(search_clear))) struct search search = { .hunk = hunk,
									.source = source };
	g_autoptr(GString) text = g_string_new(NULL);
	struct line line = { .text = text };
	const struct reading *best, *rival;

	if (strlen(hunk->damaged) < (size_t)GUESS_MAX_PIECES * MAX_LINE)
		pieces_cut(&search.pieces, hunk->damaged);
	if (!search.pieces.text || search.pieces.count > GUESS_MAX_PIECES)
		return fail(
			err, RB_ERROR_INPUT,
			"the hunk at line %u is damaged, and too long to mend. Get the raw mail.",
			hunk->old_start);
	search_run(&search, &line);
	best = cheapest(&search, NULL);
	if (!best || search.marked_after[best->end] > 2)
		return fail(
			err, RB_ERROR_INPUT,
			"the hunk at line %u is cut off or garbled: it does not have the %u old and %u new lines that it claims. Get the raw mail.",
			hunk->old_start, hunk->old_count, hunk->new_count);
	rival = cheapest(&search, best);
	if (doubt && rival && final_cost(&search, rival) - final_cost(&search, best) < COST_ODD)
		*doubt = difference(&search.pieces, best, rival);
	g_ptr_array_set_size(hunk->lines, 0);
	hunk_fill(hunk, &search.pieces, best, &line);
	return true;
}
