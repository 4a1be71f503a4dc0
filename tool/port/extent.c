// SPDX-License-Identifier: GPL-2.0-only
/* From a place among statements to rows, with the comments and blank rows that go with it. */
#include "port/fit.h"

int probe_row(const struct probe *probe, int at)
{
	return at < probe->theirs->len ? probe->theirs->at[at].first : probe->file->n_rows;
}

static bool has_comment(const struct code *code, int first, int end)
{
	while (first < end)
		if (code->rows[first++].comment)
			return true;
	return false;
}

static int find_row(const struct code *code, int first, int end, guint64 key)
{
	for (; first < end; first++)
		if (code->rows[first].key == key)
			return first;
	return -1;
}

/* Between two statements, keeps to the same side of comments and blank rows as upstream. */
static int boundary_row(const struct probe *probe, const struct candidate *c)
{
	const struct code *hunk = probe->hunk, *file = probe->file;
	int top = c->at ? probe->theirs->at[c->at - 1].end : 0, bottom = probe_row(probe, c->at);
	int our_top = probe->first ? probe->ours->at[probe->first - 1].end : 0;
	int our_bottom = probe->first < probe->ours->len ? probe->ours->at[probe->first].first :
							   hunk->n_rows;
	int cut = probe->edit->first[probe->side], above = cut, row = top;

	while (above > our_top && !hunk->rows[above - 1].key)
		above--;
	if (above > our_top) {
		row = find_row(file, top, bottom, hunk->rows[above - 1].key) + 1;
		if (!row)
			row = has_comment(hunk, cut, our_bottom) ? top : bottom;
		while (row < bottom && file->rows[row].in_comment)
			row++;
	} else if (!c->at) {
		row = bottom;
	}
	for (; above < cut && row < bottom && !file->rows[row].key; above++)
		row++;
	return row;
}

/* Takes in the comments and blank rows that the edit removes beside its statements. */
static bool extend(const struct probe *probe, int ours, int our_stop, int step, int *row, int stop)
{
	int back = step < 0;

	for (; ours != our_stop; ours += step) {
		guint64 key = probe->hunk->rows[ours - back].key;
		const struct row *there = *row == stop ? NULL : &probe->file->rows[*row - back];

		if (there && there->key == key)
			*row += step;
		else if (key && there && there->key)
			return false;
	}
	return true;
}

static guint64 comments_key(const struct code *code, int first, int end)
{
	guint64 key = 0;

	for (; first < end; first++)
		if (code->rows[first].comment)
			key = key_mix(key, code->rows[first].comment);
	return key;
}

bool candidate_rows(const struct probe *probe, const struct candidate *c, struct place *place)
{
	int top = c->at ? probe->theirs->at[c->at - 1].end : 0, bottom = probe_row(probe, c->end);
	int first = probe->edit->first[probe->side], end = probe->edit->end[probe->side];
	int our_first = first, our_end = first;
	guint64 theirs;

	if (c->at == c->end) {
		place->first = place->end = boundary_row(probe, c);
	} else {
		place->first = probe->theirs->at[c->at].first;
		place->end = probe->theirs->at[c->end - 1].end;
	}
	if (probe->count) {
		our_first = probe->ours->at[probe->first].first;
		our_end = probe->ours->at[probe->first + probe->count - 1].end;
	}
	theirs = comments_key(probe->file, place->first, place->end);
	return (!theirs || theirs == comments_key(probe->hunk, our_first, our_end)) &&
	       extend(probe, our_first, MIN(first, our_first), -1, &place->first, top) &&
	       extend(probe, our_end, MAX(end, our_end), 1, &place->end, bottom) &&
	       (probe->edit->by_lines || place->end == probe->file->n_rows ||
		!probe->file->rows[place->end].in_comment);
}
