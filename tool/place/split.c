// SPDX-License-Identifier: GPL-2.0-only
/* From hunks of lines to regions of statements. */
#include "place/split.h"

#include "place/exact.h"

/* Pieces on each side of an edit between items, where the whole file is known. */
#define WINDOW 8

struct row_origin {
	struct hunk *hunk; /* NULL outside the hunks */
	int row; /* in that side of the hunk */
	int twin; /* the same row on the other side, or -1 */
};

/* One hunk, or one whole file with all its hunks, as a single region. */
struct excerpt {
	GString *text[2];
	GArray *rows[2];
	struct code *code[2];
	struct region *all;
};

static void add_row(struct excerpt *excerpt, char op, const char *text, int len, struct hunk *hunk,
		    int *counts)
{
	int next[] = { excerpt->rows[OLD]->len, excerpt->rows[NEW]->len };

	for (enum side side = OLD; side <= NEW; side++) {
		struct row_origin origin = { hunk, 0, op == ' ' ? next[!side] : -1 };

		if (op == (side == OLD ? '+' : '-'))
			continue;
		origin.row = hunk ? counts[side]++ : 0;
		g_array_append_val(excerpt->rows[side], origin);
		g_string_append_c(g_string_append_len(excerpt->text[side], text, len), '\n');
	}
}

static void add_hunk(struct excerpt *excerpt, struct hunk *hunk)
{
	int counts[2] = { 0, 0 };

	for (unsigned int i = 0; i < hunk->source->lines->len; i++) {
		const struct patch_line *line = hunk->source->lines->pdata[i];

		add_row(excerpt, line->op, line->text, -1, hunk, counts);
	}
}

static const struct row_origin *origin_of(const struct excerpt *excerpt, enum side side, int row)
{
	return &g_array_index(excerpt->rows[side], struct row_origin, row);
}

/* The piece of the new side that has the same rows, none of them changed, or -1. */
static int find_twin(const struct excerpt *excerpt, const struct piece *piece)
{
	const struct units *parts = &excerpt->code[NEW]->parts;
	int first = origin_of(excerpt, OLD, piece->unit.first)->twin;
	int twin = first < 0 ? parts->len : units_from_row(parts, first);

	if (twin == parts->len || parts->at[twin].first != first ||
	    parts->at[twin].end - first != piece->unit.end - piece->unit.first)
		return -1;
	for (int r = piece->unit.first; r < piece->unit.end; r++)
		if (origin_of(excerpt, OLD, r)->twin != first + r - piece->unit.first)
			return -1;
	return twin;
}

static void pair_pieces(struct excerpt *excerpt)
{
	struct region *all = excerpt->all;

	for (enum side side = OLD; side <= NEW; side++) {
		region_add_parts(all, side, excerpt->code[side], 0, excerpt->code[side]->parts.len);
		for_each_piece(all, side, piece) {
			piece->twin = -1;
			piece->shown = origin_of(excerpt, side, piece->unit.first)->hunk ||
				       origin_of(excerpt, side, piece->unit.end - 1)->hunk;
		}
	}
	for (int i = 0; i < piece_count(all, OLD); i++) {
		int twin = find_twin(excerpt, piece_at(all, OLD, i));

		piece_at(all, OLD, i)->twin = twin;
		if (twin >= 0)
			piece_at(all, NEW, twin)->twin = i;
	}
}

/* Sets the edit's hunk and rows. False if no row changes between its two neighbours. */
static bool find_rows(const struct excerpt *excerpt, struct edit *edit)
{
	int first[2], end[2], above, below;

	for (enum side side = OLD; side <= NEW; side++) {
		const struct units *parts = &excerpt->code[side]->parts;

		first[side] = edit->first[side] ? parts->at[edit->first[side] - 1].end : 0;
		end[side] = edit->end[side] < parts->len ? parts->at[edit->end[side]].first :
							   (int)excerpt->rows[side]->len;
	}
	while (first[OLD] < end[OLD] && origin_of(excerpt, OLD, first[OLD])->twin == first[NEW]) {
		first[OLD]++;
		first[NEW]++;
	}
	while (first[OLD] < end[OLD] && first[NEW] < end[NEW] &&
	       origin_of(excerpt, OLD, end[OLD] - 1)->twin == end[NEW] - 1) {
		end[OLD]--;
		end[NEW]--;
	}
	if (first[OLD] == end[OLD] && first[NEW] == end[NEW])
		return false;
	below = first[OLD] < end[OLD] ? OLD : NEW;
	edit->hunk = origin_of(excerpt, below, first[below])->hunk;
	for (enum side side = OLD; side <= NEW; side++) {
		for (above = first[side];
		     above && origin_of(excerpt, side, above - 1)->hunk == edit->hunk;)
			above--;
		edit->first_row[side] = first[side] - above;
		edit->end_row[side] = end[side] - above;
	}
	return edit->hunk;
}

static void find_edits(struct excerpt *excerpt)
{
	struct region *all = excerpt->all;
	struct edit edit = { .row = -1 };

	for (int i = 0; i <= piece_count(all, OLD); i++) {
		bool last = i == piece_count(all, OLD);

		if (!last && piece_at(all, OLD, i)->twin < 0)
			continue;
		edit.end[OLD] = i;
		edit.end[NEW] = last ? piece_count(all, NEW) : piece_at(all, OLD, i)->twin;
		if (find_rows(excerpt, &edit))
			g_array_append_val(all->edits, edit);
		edit.first[OLD] = edit.end[OLD] + 1;
		edit.first[NEW] = edit.end[NEW] + 1;
	}
}

/* The item that the edit is inside of, or NULL. */
static const struct item *host_of(const struct region *all, const struct edit *edit)
{
	int first = edit->first[OLD], end = edit->end[OLD], count = piece_count(all, OLD);
	const struct item *item;

	if (!count || !piece_at(all, OLD, 0)->code->is_c)
		return NULL;
	if (first == end) {
		const struct item *above = first ? piece_at(all, OLD, first - 1)->item : NULL;

		item = first < count ? piece_at(all, OLD, first)->item : NULL;
		return item && (above == item || (!first && item->headless)) ? item : NULL;
	}
	item = piece_at(all, OLD, first)->item;
	if (!item || item != piece_at(all, OLD, end - 1)->item)
		return NULL;
	/* A line or two that stand alone are found by their neighbours. */
	return item->end - item->unit > 1 || (item->headless && item->name) ||
			       (item->kind == ITEM_DIRECTIVE && item->name &&
				edit->first[NEW] + 1 == edit->end[NEW] &&
				piece_at(all, NEW, edit->first[NEW])->item &&
				piece_at(all, NEW, edit->first[NEW])->item->name == item->name) ?
		       item :
		       NULL;
}

/* Where the new side starts or ends, given that the old one does so at this piece. */
static int new_bound(const struct region *all, int *old, bool is_end)
{
	int count = piece_count(all, OLD);

	if (is_end) {
		while (*old < count && piece_at(all, OLD, *old)->twin < 0)
			++*old;
		return *old < count ? piece_at(all, OLD, *old)->twin : piece_count(all, NEW);
	}
	while (*old > 0 && piece_at(all, OLD, *old - 1)->twin < 0)
		--*old;
	return *old ? piece_at(all, OLD, *old - 1)->twin + 1 : 0;
}

static void append_window(struct region *region, const struct region *all, const int *first,
			  const int *end, const struct edit *edits, int count)
{
	int shift[] = { piece_count(region, OLD) - first[OLD],
			piece_count(region, NEW) - first[NEW] };

	for (enum side side = OLD; side <= NEW; side++) {
		for (int i = first[side]; i < end[side]; i++) {
			struct piece piece = *piece_at(all, side, i);

			piece.twin += piece.twin < 0 ? 0 : shift[!side];
			piece.resumes = i == first[side];
			g_array_append_val(region->pieces[side], piece);
		}
	}
	for (int i = 0; i < count; i++) {
		struct edit edit = edits[i];

		for (enum side side = OLD; side <= NEW; side++) {
			edit.first[side] += shift[side];
			edit.end[side] += shift[side];
		}
		g_array_append_val(region->edits, edit);
	}
}

/* The region of the hunk before, if this one goes on in the same function. */
static struct region *continued(const struct cut *cut, const struct region *all,
				const struct item *item)
{
	struct region *last = cut->regions->len ? cut->regions->pdata[cut->regions->len - 1] : NULL;

	if (!last || !item || !item->headless || last->file != all->file || last->between ||
	    !item->name || last->name != item->name)
		return NULL;
	return last->unfinished ? last : NULL;
}

static void add_region(struct cut *cut, const struct region *all, const struct item *item,
		       const struct edit *edits, int count)
{
	const struct edit *last = &edits[count - 1];
	struct region *region = continued(cut, all, item);
	int total = piece_count(all, OLD), first[2], end[2];

	first[OLD] = edits->first[OLD];
	end[OLD] = last->end[OLD];
	while (first[OLD] && (item ? piece_at(all, OLD, first[OLD] - 1)->item == item :
				     edits->first[OLD] - first[OLD] < WINDOW))
		first[OLD]--;
	while (end[OLD] < total && (item ? piece_at(all, OLD, end[OLD])->item == item :
					   end[OLD] - last->end[OLD] < WINDOW))
		end[OLD]++;
	first[NEW] = new_bound(all, &first[OLD], false);
	end[NEW] = new_bound(all, &end[OLD], true);
	/* What is added just outside the item is another region's. */
	if (item && first[OLD] < edits->first[OLD] && piece_at(all, OLD, first[OLD])->twin >= 0)
		first[NEW] = piece_at(all, OLD, first[OLD])->twin;
	if (item && end[OLD] > last->end[OLD] && piece_at(all, OLD, end[OLD] - 1)->twin >= 0)
		end[NEW] = piece_at(all, OLD, end[OLD] - 1)->twin + 1;
	if (!region) {
		region = region_new(all->file);
		region->whole = all->whole;
		region->between = !item;
		region->name = item ? item->name : NULL;
		region->kind = item ? item->kind : ITEM_OTHER;
		g_ptr_array_add(cut->regions, region);
	}
	region->unfinished = end[OLD] == total && total &&
			     (piece_at(all, OLD, total - 1)->unit.indent ||
			      !token_is(piece_at(all, OLD, total - 1)->code,
					piece_at(all, OLD, total - 1)->unit.token, "}"));
	append_window(region, all, first, end, edits, count);
}

static void excerpt_start(struct excerpt *excerpt, const struct patch_file *file)
{
	for (enum side side = OLD; side <= NEW; side++) {
		excerpt->text[side] = g_string_new(NULL);
		excerpt->rows[side] = g_array_new(FALSE, FALSE, sizeof(struct row_origin));
	}
	excerpt->all = region_new(file);
}

/* heading is NULL for a whole file. */
static void excerpt_finish(struct excerpt *excerpt, struct cut *cut, const char *heading)
{
	struct region *all = excerpt->all;
	const struct edit *edits;

	for (enum side side = OLD; side <= NEW; side++) {
		excerpt->code[side] = code_parse(excerpt->text[side]->str,
						 path_is_c(patch_file_path(all->file)), heading);
		g_ptr_array_add(cut->codes, excerpt->code[side]);
	}
	all->whole = heading ? NULL : excerpt->code[OLD];
	pair_pieces(excerpt);
	find_edits(excerpt);
	edits = (struct edit *)all->edits->data;
	for (unsigned int first = 0, end; first < all->edits->len; first = end) {
		const struct item *item = host_of(all, &edits[first]);

		for (end = first + 1;
		     item && end < all->edits->len && host_of(all, &edits[end]) == item;)
			end++;
		add_region(cut, all, item, edits + first, end - first);
	}
	for (enum side side = OLD; side <= NEW; side++) {
		g_string_free(excerpt->text[side], TRUE);
		g_array_unref(excerpt->rows[side]);
	}
	region_free(all);
}

static struct hunk *hunk_at(const struct cut *cut, unsigned int i)
{
	return cut->hunks->pdata[i];
}

/* The row of each hunk in the file, if all of them stand there on this side, in order. */
static int *find_hunks(const struct cut *cut, unsigned int first, const struct code *code,
		       enum side side)
{
	g_autofree int *rows = g_new(int, cut->hunks->len - first + 1);

	for (unsigned int i = first, end = 0; i < cut->hunks->len; i++) {
		const struct patch_hunk *hunk = hunk_at(cut, i)->source;
		int row = exact_find(hunk, side, code,
				     (int)(side == OLD ? hunk->old_start : hunk->new_start) - 1);

		if (row < (int)end)
			return NULL;
		rows[i - first] = row;
		end = row + patch_hunk_count(hunk, side == OLD ? '-' : '+');
	}
	return g_steal_pointer(&rows);
}

static bool split_whole(struct cut *cut, unsigned int first, const char *whole)
{
	const struct patch_file *file = hunk_at(cut, first)->file;
	g_autoptr(Code) code = code_parse(whole, path_is_c(patch_file_path(file)), NULL);
	g_autofree int *before = find_hunks(cut, first, code, OLD);
	g_autofree int *after = before ? NULL : find_hunks(cut, first, code, NEW);
	const int *rows = before ?: after;
	struct excerpt excerpt;
	unsigned int next = first;

	if (!rows)
		return false;
	excerpt_start(&excerpt, file);
	for (int r = 0; r < code->n_rows || next < cut->hunks->len;) {
		if (next < cut->hunks->len && rows[next - first] == r) {
			add_hunk(&excerpt, hunk_at(cut, next));
			r += patch_hunk_count(hunk_at(cut, next++)->source, before ? '-' : '+');
		} else {
			add_row(&excerpt, ' ', code->rows[r].text, code->rows[r].len, NULL, NULL);
			r++;
		}
	}
	excerpt_finish(&excerpt, cut, NULL);
	return true;
}

unsigned int split_add_hunks(struct cut *cut, const struct patch_file *file)
{
	unsigned int first = cut->hunks->len;

	for (unsigned int i = 0; i < file->hunks->len; i++) {
		struct hunk *hunk = g_new(struct hunk, 1);

		*hunk = (struct hunk){ cut->hunks->len + 1, file, file->hunks->pdata[i], -1 };
		g_ptr_array_add(cut->hunks, hunk);
	}
	return first;
}

void split_hunks(struct cut *cut, unsigned int first, const char *whole)
{
	if (first == cut->hunks->len || (whole && split_whole(cut, first, whole)))
		return;
	for (unsigned int i = first; i < cut->hunks->len; i++) {
		struct excerpt excerpt;

		excerpt_start(&excerpt, hunk_at(cut, i)->file);
		add_hunk(&excerpt, hunk_at(cut, i));
		excerpt_finish(&excerpt, cut, hunk_at(cut, i)->source->heading);
	}
}
