// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds the lines of a damaged hunk by a beam search over the ways to group its
 * pieces. A reading must fit the counts of the @@ line, pays for each unlikely
 * break, and earns for lines that follow each other in the source.
 */
#include "mail/mend/guess.h"

#include <string.h>

#include "mail/mend/pieces.h"
#include "mail/text.h"

#define BEAM 64
#define ALIKE 6 /* readings of one change in a beam, lest they crowd its rivals out */
#define MAX_UNCONFIRMED 80 /* words on one line; with more, rivals drop out of the beam */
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
	bool lone; /* the last line is a marker alone */
	bool hanging; /* the last line is an if or a loop without a brace */
	bool substance; /* the last run of added or removed lines has one that is not blank */
	int oddities; /* runs that have none */
	bool forced; /* some line goes on where any line would end */
	bool split; /* somewhere, context goes on with a changed statement */
	bool old_open, new_open; /* the side's last line leaves its statement unfinished */
	gint64 nesting; /* code_nesting() of the added lines, less that of the removed ones */
	guint change; /* a hash of the pieces that are added and removed */

	char side; /* that the source is taken to have: '-' without the fix, '+' with it */
	guint key; /* of that side's last line that is not blank */
	int blanks; /* of that side since then */
	unsigned int gaps; /* blank lines that the source has, and the hunk lost */
	bool blank_above; /* the source has one more above the hunk, and the context has room */
	bool astray; /* some line of that side does not follow as in the source */
};

struct beam {
	struct reading best[BEAM];
	int count;
};

struct search {
	const struct patch_hunk *hunk;
	const struct lookup *source;
	struct pieces pieces;
	struct beam **beams; /* by end */
	int *pluses, *minuses; /* how many pieces from here on start with one */
	int *marked_after; /* how many of those look like a change, and not like a rule */
};

static void beam_offer(struct search *search, const struct reading *reading)
{
	struct beam *beam = search->beams[reading->end];
	struct reading *worst, *worst_alike = NULL;
	int alike = 0;

	if (!beam)
		beam = search->beams[reading->end] = g_new0(struct beam, 1);
	worst = beam->best;
	for (struct reading *r = beam->best; r < beam->best + beam->count; r++) {
		worst = r->cost > worst->cost ? r : worst;
		if (r->change != reading->change || r->side != reading->side)
			continue;
		if (r->old_lines == reading->old_lines && r->key == reading->key &&
		    r->op == reading->op) {
			worst_alike = r;
			alike = ALIKE;
			break;
		}
		worst_alike = !worst_alike || r->cost > worst_alike->cost ? r : worst_alike;
		alike++;
	}
	worst = alike == ALIKE ? worst_alike : worst;
	if (alike < ALIKE && beam->count < BEAM)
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
	bool forced;
	bool open, hanging; /* as of the last call of search_line() */
	int nesting;
};

static void line_start(struct line *line, const struct pieces *pieces, int at, char op)
{
	const char *piece = pieces->text[at];
	bool marked = op == '+' || op == '-' || (op == ' ' && *piece == ' ' && !pieces->bare);

	g_string_assign(line->text, piece + marked);
	line->op = op;
	line->end = at + 1;
	line->forced = false;
	line->cost = op == '@' ? 0 : pieces_start_cost(pieces, at, op);
	line->key = lookup_key(0, line->text->str);
	line->change = lookup_pair(at, op) * 2654435761U;
}

static bool line_grow(struct line *line, const struct pieces *pieces)
{
	const char *piece = pieces->text[line->end];
	GString *text = line->text;
	size_t indent = strspn(text->str, " \t");
	int cost;

	if (!piece || text->len > MAX_LINE)
		return false;
	cost = pieces_join_cost(pieces, line->end, text->str + indent);
	line->cost += cost;
	line->forced |= cost > COST_ODD + COST_USUAL;
	while (text->len > indent && g_ascii_isspace(text->str[text->len - 1]))
		g_string_truncate(text, text->len - 1);
	if (text->len > indent || !indent)
		g_string_append_c(text, ' ');
	g_string_append(text, text_skip_space(piece));
	line->key = lookup_key(line->key, piece);
	line->change = lookup_pair(line->change, line->end++);
	return true;
}

/* Lays the line beside the source, if it is on the side that the source is taken to have. */
static void follow(const struct search *search, struct reading *to, const struct line *line,
		   bool blank)
{
	int gap;

	if (line->op != ' ' && line->op != to->side)
		return;
	if (blank) {
		to->blanks++;
		return;
	}
	gap = lookup_gap(search->source, to->key, line->key, to->blanks);
	if (gap >= 0) {
		/* A brace follows almost anything somewhere. */
		to->cost -= strlen(text_skip_space(line->text->str)) > 3 ? COST_ODD + COST_RARE :
									   COST_USUAL;
		to->gaps += gap - to->blanks;
	} else if (to->key || !lookup_knows(search->source, line->key)) {
		/* That a whole side is in the source says more than its lines do one by one. */
		to->cost += to->astray ? COST_FREE : COST_ABSURD;
		to->astray = true;
	} else {
		to->cost -= COST_USUAL;
		to->blank_above = lookup_knows(search->source, lookup_pair(0, line->key));
	}
	to->key = line->key;
	to->blanks = 0;
}

/* What the line's place in the hunk costs. */
static int place_cost(const struct search *search, const struct reading *from,
		      const struct line *line, bool blank)
{
	int cost = 0;

	if (blank && (line->op == '-' ? from->old_open : from->new_open))
		cost += COST_ABSURD;
	/* Context cannot go on with a statement on one side and start one on the other. */
	if (line->op == ' ' && from->old_open != from->new_open)
		cost += COST_ODD + COST_RARE;
	if (line->op == '+' && from->op == ' ' && from->changed)
		cost += COST_USUAL;
	if (blank && from->hanging)
		cost += COST_ABSURD;
	/* "+ x" is far more often one line than an added blank one before context. */
	if (search->pieces.flat && from->lone && line->op == ' ')
		cost += COST_RARE;
	if (line->op == '-' && from->op == '+')
		cost += COST_ODD;
	if (line->op == ' ' && from->context >= (from->changed ? 2 * CONTEXT : CONTEXT))
		cost += from->changed ? COST_RARE : COST_ABSURD;
	return search->pieces.flat ? cost : cost / 4;
}

/* Readings that cannot meet the counts any more would crowd out those that can. */
static bool can_fit(const struct search *search, const struct reading *reading)
{
	int old_left = (int)search->hunk->old_count - (int)reading->old_lines;
	int new_left = (int)search->hunk->new_count - (int)reading->new_lines;

	return old_left >= 0 && new_left >= 0 &&
	       new_left - old_left <= search->pluses[reading->end] &&
	       old_left - new_left <= search->minuses[reading->end];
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
	if (!can_fit(search, &to))
		return;
	to.cost += cost + place_cost(search, from, line, !*text);
	to.context = line->op == ' ' ? from->context + 1 : 0;
	to.split |= line->op == ' ' && from->op != ' ' &&
		    (from->op == '+' ? from->new_open : from->old_open);
	to.oddities += from->lone && !from->substance && line->op == ' ';
	to.substance = line->op != ' ' && (*text || (from->substance && from->op == line->op));
	to.forced |= line->forced && !lookup_knows(search->source, line->key);
	to.hanging = line->hanging;
	to.lone = !*text && line->op != ' ';
	to.old_open = line->op != '+' ? line->open : to.old_open;
	to.new_open = line->op != '-' ? line->open : to.new_open;
	if (line->op != ' ') {
		to.blank_above &= from->changed || from->context + from->gaps < CONTEXT;
		to.changed = true;
		to.change += line->change;
		to.nesting += line->op == '+' ? line->nesting : -line->nesting;
	}
	follow(search, &to, line, !*text);
	beam_offer(search, &to);
}

static void search_line(struct search *search, int at, struct line *line)
{
	const char *text = text_skip_space(line->text->str);
	int cost = line->cost + pieces_end_cost(&search->pieces, line->end, text);
	const struct beam *beam = search->beams[at];

	/* A line of the source is a line, however odd it looks. */
	if (search->pieces.flat && strlen(text) > 12 && lookup_knows(search->source, line->key))
		cost = MIN(cost, pieces_start_cost(&search->pieces, at, line->op) + COST_RARE);
	line->open = search->pieces.is_c && code_is_open(text);
	line->hanging = search->pieces.is_c && code_is_hanging(text);
	line->nesting = code_nesting(text);
	for (int i = 0; i < beam->count; i++)
		extend(search, &beam->best[i], line, cost);
}

static void search_from(struct search *search, int at, char op, struct line *line)
{
	line_start(line, &search->pieces, at, op);
	do
		search_line(search, at, line);
	while (line->cost < 2 * COST_ABSURD && line_grow(line, &search->pieces));
}

/* A heading that was not cut is a whole line, which has nothing to do with the hunk's first. */
static int heading_cost(const char *text)
{
	if (!*text)
		return COST_RARE;
	if (text_matches("^[^(]*\\(.*[,(]$", text) && code_nesting(text) > 0)
		return COST_USUAL;
	return text_matches("(?:[:{]|^[^{]*[);]|^config \\w+)$", text) ? COST_FREE :
									 COST_ODD + COST_RARE;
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

		if (len > 80)
			break;
		/* It is a line that starts with a name, in the first column. */
		if (len && !g_ascii_isalpha(*text) && *text != '_' && line->end > 1)
			break;
		if (pieces->flat && len != 40 && len < 79)
			reading.cost += heading_cost(text);
		reading.side = '-';
		beam_offer(search, &reading);
		reading.side = '+';
		if (search->source)
			beam_offer(search, &reading);
	} while (line_grow(line, pieces));
}

/* Whether the source has a side of the hunk, line for line, and the blank lines that it lost. */
static bool fits(const struct search *search, const struct reading *reading)
{
	bool blank_below = reading->context < CONTEXT &&
			   lookup_knows(search->source, lookup_pair(reading->key, 0));

	return !reading->astray && search->hunk->old_count - reading->old_lines <=
					   reading->gaps + reading->blank_above + blank_below;
}

/* The whole cost of a reading that stops here, or G_MAXINT if it cannot. */
static int final_cost(const struct search *search, const struct reading *reading)
{
	unsigned int lost = search->hunk->old_count - reading->old_lines;
	unsigned int context = reading->context;
	int cost = reading->cost + COST_ABSURD * search->marked_after[reading->end];

	if (!reading->changed || lost != search->hunk->new_count - reading->new_lines)
		return G_MAXINT;
	/* Only blank lines get lost. More than that, and the hunk was cut off. */
	if (lost > (search->pieces.gapless ? reading->old_lines + 1 : 1) ||
	    (lost > reading->gaps + 1 && !context && lost > reading->old_lines / 3) ||
	    (lost > reading->gaps + 2 && !reading->astray && search->source))
		return G_MAXINT;
	cost += reading->nesting ? COST_ODD + COST_RARE : 0;
	/* Those are rare, but that must not outvote the source. */
	cost += search->pieces.flat && !fits(search, reading) ? COST_USUAL * reading->oddities : 0;
	if (!reading->astray && !fits(search, reading))
		cost += COST_ABSURD + COST_ODD;
	cost += reading->gaps > lost ? COST_ODD : 0;
	cost += (int)(lost - MIN(lost, reading->gaps)) +
		(reading->end < search->pieces.count ? COST_USUAL : 0);
	if (context > CONTEXT)
		cost += COST_RARE * (context - CONTEXT);
	if (context + MIN(lost, 1) < CONTEXT - 1)
		cost += COST_ODD;
	return cost;
}

static bool shows_fix(const struct search *search, const struct reading *reading)
{
	return reading->side == '+' && fits(search, reading);
}

/*
 * With a rival, the cheapest of those that make another change. If the source shows the
 * rival as fixed, alike says whether to look at those that it shows so too, or at the rest.
 */
static const struct reading *cheapest(const struct search *search, const struct reading *rival,
				      bool alike)
{
	const struct reading *best = NULL;
	int least = G_MAXINT;

	for (int at = 1; at <= search->pieces.count; at++) {
		for (int i = 0; search->beams[at] && i < search->beams[at]->count; i++) {
			const struct reading *reading = &search->beams[at]->best[i];
			int cost = final_cost(search, reading);

			if (rival &&
			    (reading->change == rival->change ||
			     alike != (shows_fix(search, rival) && shows_fix(search, reading))))
				continue;
			if (cost < least) {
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
	search->pluses = g_new0(int, pieces->count + 1);
	search->minuses = g_new0(int, pieces->count + 1);
	for (int at = pieces->count - 1; at > 0; at--) {
		const char *piece = pieces->text[at];

		search->pluses[at] = search->pluses[at + 1] + (*piece == '+');
		search->minuses[at] = search->minuses[at + 1] + (*piece == '-');
		search->marked_after[at] =
			search->marked_after[at + 1] + text_matches("^[-+](?![-+=]{2})", piece);
	}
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
	g_free(search->pluses);
	g_free(search->minuses);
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

static bool is_near(const struct search *search, const struct reading *best,
		    const struct reading *rival, int margin)
{
	return rival && final_cost(search, rival) - final_cost(search, best) < margin;
}

static char *doubt_of(const struct search *search, const struct reading *best)
{
	const struct reading *rival = cheapest(search, best, false), unchanged = { .op = ' ' };
	const struct pieces *pieces = &search->pieces;

	if (is_near(search, best, rival, COST_ODD))
		return difference(pieces, best, rival);
	/* A drifted source fits best if the context that it lacks hides in an added line. */
	if (pieces->flat &&
	    (best->forced || best->oddities ||
	     (!fits(search, best) && (best->split || pieces->count > MAX_UNCONFIRMED))))
		return difference(pieces, best, &unchanged);
	return NULL;
}

unsigned int guess_size(const struct patch_hunk *hunk)
{
	bool flat = pieces_are_words(hunk->damaged);
	unsigned int size = 0;

	for (const char *p = hunk->damaged; *p; p++)
		size += *p == '\n' || (flat && g_ascii_isspace(*p));
	return MAX(size, strlen(hunk->damaged) / MAX_LINE);
}

bool guess_hunk(struct patch_hunk *hunk, const char *path, const struct lookup *source,
		struct guess_doubt *doubt, GError **err)
{
	__attribute__((cleanup(search_clear))) struct search search = { .hunk = hunk,
									.source = source };
	g_autoptr(GString) text = g_string_new(NULL);
	struct line line = { .text = text };
	const struct reading *best;

	pieces_cut(&search.pieces, hunk->damaged, path);
	search_run(&search, &line);
	best = cheapest(&search, NULL, false);
	if (!best || search.marked_after[best->end] > 2)
		return fail(
			err, RB_ERROR_INPUT,
			"the hunk at line %u is cut off or garbled: it does not have the %u old and %u new lines that it claims. Get the raw mail.",
			hunk->old_start, hunk->old_count, hunk->new_count);
	if (doubt) {
		doubt->words = doubt_of(&search, best);
		doubt->only_present =
			is_near(&search, best, cheapest(&search, best, true), COST_ABSURD);
	}
	g_ptr_array_set_size(hunk->lines, 0);
	hunk_fill(hunk, &search.pieces, best, &line);
	return true;
}
