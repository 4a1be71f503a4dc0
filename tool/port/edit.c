// SPDX-License-Identifier: GPL-2.0-only
/* A patch to edits, each with what it is for and what it is inside of. */
#include "port/edit.h"

#include "port/decl.h"

int edit_units(const struct edit *edit, enum side side, bool by_lines, int *first)
{
	const struct code *code = edit->hunk->code[side];
	const struct units *units = by_lines ? &code->lines : &code->statements;
	int end = *first = units_from_row(units, edit->first[side]);

	while (end < units->len && units->at[end].first < edit->end[side])
		end++;
	return end - *first;
}

void edit_tokens(const struct edit *edit, enum side side, int *first, int *end)
{
	const struct unit *units = edit->hunk->code[side]->statements.at;
	int u, count = edit_units(edit, side, false, &u);

	*first = count ? units[u].token : 0;
	*end = count ? unit_last(&units[u + count - 1]) + 1 : 0;
}

bool edit_is_insertion(const struct edit *edit)
{
	int first;

	return !edit_units(edit, OLD, edit->by_lines, &first);
}

bool edit_is_deletion(const struct edit *edit)
{
	int first;

	return !edit_units(edit, NEW, edit->by_lines, &first);
}

static bool every_unit(const struct edit *edit,
		       bool (*is)(const struct code *, const struct unit *))
{
	for (enum side side = OLD; side <= NEW; side++) {
		const struct code *code = edit->hunk->code[side];
		int first, count = edit_units(edit, side, false, &first);

		for (int u = first; u < first + count; u++)
			if (!is(code, &code->statements.at[u]))
				return false;
	}
	return true;
}

bool edit_has_statements(const struct edit *edit)
{
	return !every_unit(edit, unit_is_directive);
}

bool edit_only_declares(const struct edit *edit)
{
	return edit->item[OLD] && edit->item[OLD]->kind == ITEM_FUNCTION &&
	       every_unit(edit, unit_is_declaration);
}

void edit_explain(struct edit *edit, const char *format, ...)
{
	va_list args;

	g_free(edit->why);
	va_start(args, format);
	edit->why = g_strdup_vprintf(format, args);
	va_end(args);
}

static bool is_include(const struct code *code, const struct unit *unit)
{
	return unit_is_directive(code, unit) && token_is(code, unit->token + 1, "include");
}

static bool is_brace(const struct code *code, const struct unit *unit)
{
	return unit->tokens == 1 && token_in(code, unit->token, "{ } ");
}

static guint64 side_key(const struct edit *edit, enum side side, bool with_comments)
{
	const struct code *code = edit->hunk->code[side];
	guint64 key = 0;
	int first, end;

	edit_tokens(edit, side, &first, &end);
	for (int i = first; i < end; i++)
		key = key_mix(key, (guintptr)code->tokens[i].text);
	for (int r = edit->first[side]; with_comments && r < edit->end[side]; r++)
		if (code->rows[r].comment)
			key = key_mix(key, code->rows[r].comment);
	return key;
}

static enum edit_role find_role(const struct edit *edit)
{
	const struct code *new = edit->hunk->code[NEW];
	const struct item *item = edit->item[OLD];
	int first, added = edit_units(edit, NEW, false, &first), unused;
	int removed = edit_units(edit, OLD, false, &unused);

	/* White space means something in a Makefile. */
	if (!new->is_c)
		return edit_is_insertion(edit) && edit_is_deletion(edit) ? ROLE_SPACE :
									   ROLE_BEHAVIOUR;
	if (side_key(edit, OLD, true) == side_key(edit, NEW, true))
		return ROLE_SPACE;
	if (side_key(edit, OLD, false) == side_key(edit, NEW, false) ||
	    every_unit(edit, is_include))
		return ROLE_COSMETIC;
	if (added && removed)
		return ROLE_BEHAVIOUR;
	if (!item || item->kind == ITEM_TYPE || every_unit(edit, unit_is_declaration) ||
	    every_unit(edit, is_brace) || (added && unit_is_label(new, &new->statements.at[first])))
		return ROLE_SUPPORT;
	return ROLE_BEHAVIOUR;
}

static bool is_open(const struct code *code, const struct item *item)
{
	const struct unit *last = &code->statements.at[item->end - 1];

	if (item->kind == ITEM_DIRECTIVE || item->end < code->statements.len)
		return false;
	return !token_in(code, unit_last(last), "; } ") ||
	       (last->indent && (item->headless || item->end > item->unit + 1));
}

static const struct item *find_item(const struct edit *edit, enum side side)
{
	const struct code *code = edit->hunk->code[side];
	int u, count = edit_units(edit, side, false, &u);
	const struct item *item;

	if (!code->is_c || !code->statements.len)
		return NULL;
	item = &code->items[code->statements.at[MIN(u, code->statements.len - 1)].item];
	if (u == code->statements.len)
		return is_open(code, item) ? item : NULL;
	if (item->headless || u > item->unit)
		return item;
	return count && (u + count < item->end || is_open(code, item)) ? item : NULL;
}

static void edit_free(gpointer data)
{
	struct edit *edit = data;

	if (edit->parts)
		g_ptr_array_unref(edit->parts);
	g_free(edit->why);
	g_free(edit);
}

/* The statement that a cut above this row would split, or NULL. */
static const struct unit *straddler(const struct code *code, int row)
{
	int u = units_from_row(&code->statements, row);

	return u < code->statements.len && code->statements.at[u].first < row ?
		       &code->statements.at[u] :
		       NULL;
}

/* rows[side][i] is the row that line i of the hunk has, or would have, on that side. */
struct cutter {
	struct hunk *hunk;
	int *rows[2];
	int count;
};

static const struct patch_line *line_at(const struct cutter *cutter, int i)
{
	return cutter->hunk->source->lines->pdata[i];
}

static bool splits_statement(const struct cutter *cutter, int i)
{
	return straddler(cutter->hunk->code[OLD], cutter->rows[OLD][i]) ||
	       straddler(cutter->hunk->code[NEW], cutter->rows[NEW][i]);
}

static struct edit *edit_new(const struct cutter *cutter, int first, int end)
{
	struct edit *edit = g_new0(struct edit, 1);
	int unused;

	edit->hunk = cutter->hunk;
	for (enum side side = OLD; side <= NEW; side++) {
		edit->first[side] = cutter->rows[side][first];
		edit->end[side] = cutter->rows[side][end];
		edit->item[side] = find_item(edit, side);
	}
	if (!edit->hunk->code[OLD]->statements.len)
		edit->item[OLD] = edit->item[NEW];
	edit->by_lines =
		!edit->hunk->code[OLD]->is_c || splits_statement(cutter, first) ||
		splits_statement(cutter, end) ||
		(!edit_units(edit, OLD, false, &unused) && !edit_units(edit, NEW, false, &unused));
	edit->role = find_role(edit);
	edit->by_lines |= edit->role == ROLE_COSMETIC && !every_unit(edit, is_include);
	return edit;
}

static int run_end(const struct cutter *cutter, int i)
{
	while (i < cutter->count && line_at(cutter, i)->op != ' ')
		i++;
	return i;
}

/* Diff likes to keep a blank line in the midst of what is one change. */
static int widened_end(const struct cutter *cutter, int end)
{
	for (;;) {
		int next = end = run_end(cutter, end);

		if (end < cutter->count && splits_statement(cutter, end)) {
			end++;
			continue;
		}
		while (next < cutter->count && line_at(cutter, next)->op == ' ' &&
		       !*line_at(cutter, next)->text)
			next++;
		if (next == cutter->count || line_at(cutter, next)->op == ' ')
			return end;
		end = next;
	}
}

static void cut_hunk(const struct cutter *cutter, GPtrArray *edits)
{
	for (int i = 0, floor = 0; i < cutter->count; i++) {
		int first = i, end;
		struct edit *edit;

		if (line_at(cutter, i)->op == ' ')
			continue;
		while (first > floor && splits_statement(cutter, first))
			first--;
		floor = end = widened_end(cutter, i);
		edit = edit_new(cutter, first, end);
		g_ptr_array_add(edits, edit);
		if (first < i || run_end(cutter, i) < end)
			edit->parts = g_ptr_array_new_with_free_func(edit_free);
		for (; edit->parts && i < end; i++) {
			if (line_at(cutter, i)->op == ' ')
				continue;
			g_ptr_array_add(edit->parts, edit_new(cutter, i, run_end(cutter, i)));
			i = run_end(cutter, i);
		}
		i = end - 1;
	}
}

static void split_hunk(struct hunk *hunk, GPtrArray *edits)
{
	struct cutter cutter = { .hunk = hunk, .count = hunk->source->lines->len };

	for (enum side side = OLD; side <= NEW; side++) {
		g_autoptr(GString) text = g_string_new(NULL);

		cutter.rows[side] = g_new0(int, cutter.count + 1);
		for (int i = 0; i < cutter.count; i++) {
			const struct patch_line *line = line_at(&cutter, i);
			bool has = line->op != (side == OLD ? '+' : '-');

			if (has)
				g_string_append_printf(
					text, line->no_newline && *line->text ? "%s" : "%s\n",
					line->text);
			cutter.rows[side][i + 1] = cutter.rows[side][i] + has;
		}
		hunk->code[side] = code_parse(text->str, path_is_c(patch_file_path(hunk->file)),
					      hunk->source->heading);
	}
	cut_hunk(&cutter, edits);
	g_free(cutter.rows[OLD]);
	g_free(cutter.rows[NEW]);
}

static bool respell_line(struct patch_line *line, const struct code *code, int row,
			 respell_fn respell, void *data)
{
	g_autoptr(GString) text = g_string_new(line->text);
	int u = units_from_row(&code->lines, row);
	const struct unit *unit = &code->lines.at[u];

	if (u == code->lines.len || unit->first != row)
		return false;
	for (int i = unit_last(unit); i >= unit->token; i--) {
		int column = code->text + code->tokens[i].offset - code->rows[row].text;
		const char *word = respell(code, i, data);
		int len = strlen(code->tokens[i].text);

		if (!word)
			continue;
		if (g_str_has_suffix(word, ")"))
			len = code->tokens[code_closing(code, i + 1)].offset + 1 -
			      code->tokens[i].offset;
		g_string_insert(g_string_erase(text, column, len), column, word);
	}
	if (!strcmp(text->str, line->text))
		return false;
	g_free(line->text);
	line->text = g_strdup(text->str);
	return true;
}

bool hunk_respell(struct hunk *hunk, respell_fn respell, void *data)
{
	bool changed = false;
	int rows[2] = { 0, 0 };

	for (unsigned int i = 0; i < hunk->source->lines->len; i++) {
		struct patch_line *line = hunk->source->lines->pdata[i];
		enum side side = line->op == '+' ? NEW : OLD;

		changed |= respell_line(line, hunk->code[side], rows[side], respell, data);
		rows[OLD] += line->op != '+';
		rows[NEW] += line->op != '-';
	}
	return changed;
}

static void hunk_free(gpointer data)
{
	struct hunk *hunk = data;

	code_free(hunk->code[OLD]);
	code_free(hunk->code[NEW]);
	g_free(hunk);
}

/* A later hunk's heading still has the old name of a function that the patch renames. */
static void follow_new_names(GPtrArray *edits)
{
	g_autoptr(GHashTable) renamed = g_hash_table_new(NULL, NULL);

	for (unsigned int i = 0; i < edits->len; i++) {
		struct edit *edit = edits->pdata[i];
		const char *old = edit->item[OLD] ? edit->item[OLD]->name : NULL;

		if (old && edit->item[NEW] && edit->item[NEW]->name && edit->item[NEW]->name != old)
			g_hash_table_insert(renamed, (char *)old, (char *)edit->item[NEW]->name);
		edit->new_scope = g_hash_table_lookup(renamed, old) ?: old;
	}
}

void edits_split(const struct patch *patch, GPtrArray **hunks, GPtrArray **edits)
{
	*hunks = g_ptr_array_new_with_free_func(hunk_free);
	*edits = g_ptr_array_new_with_free_func(edit_free);
	for (unsigned int f = 0; f < patch->files->len; f++) {
		const struct patch_file *file = patch->files->pdata[f];

		for (unsigned int h = 0; h < file->hunks->len; h++) {
			struct hunk *hunk = g_new0(struct hunk, 1);

			g_ptr_array_add(*hunks, hunk);
			hunk->file = file;
			hunk->source = file->hunks->pdata[h];
			hunk->number = (*hunks)->len;
			split_hunk(hunk, *edits);
		}
	}
	follow_new_names(*edits);
}
