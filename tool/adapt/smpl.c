// SPDX-License-Identifier: GPL-2.0-only
#include "adapt/smpl.h"

#include "c/decl.h"

#define ELIDE_FROM 3 /* statements in an unchanged block */

static void print_row(GString *out, char mark, const struct code *code, int first, int last)
{
	const struct row *row = &code->rows[code->tokens[first].row];
	int from = code->tokens[first].offset,
	    to = code->tokens[last].offset + strlen(code->tokens[last].text);

	g_string_append_c(out, mark);
	g_string_append_len(out, row->text, strspn(row->text, " \t"));
	g_string_append_len(out, code->text + from, to - from);
	g_string_append(out,
			code->tokens[last].cpp && row->text[row->len - 1] == '\\' ? " \\\n" : "\n");
}

static void print_comments(GString *out, const struct code *code, int token)
{
	int row = code->tokens[token].row;

	for (int r = token_unit(code, token)->token == token ? code_comment_above(code, row) : row;
	     r < row; r++)
		g_string_append_printf(out, "+%.*s\n", code->rows[r].len, code->rows[r].text);
}

void smpl_print(GString *out, char mark, const struct code *code, int first, int end)
{
	while (first < end) {
		int last = first, close;

		while (last + 1 < end && code->tokens[last + 1].row == code->tokens[first].row)
			last++;
		if (mark == '+')
			print_comments(out, code, first);
		print_row(out, mark, code, first, last);
		first = last + 1;
		close = token_is(code, last, "{") ? code_closing(code, last) : end;
		if (mark == ' ' && close < end &&
		    code->tokens[close].unit - code->tokens[last].unit > ELIDE_FROM &&
		    !token_is(code, last - 1, "=") &&
		    !token_is(code, token_unit(code, last)->token, "switch")) {
			const struct row *row = &code->rows[code->tokens[first].row];

			g_string_append_printf(out, " %.*s... when any\n",
					       (int)strspn(row->text, " \t"), row->text);
			first = close;
		}
	}
}

static bool is_type_name(const struct code *code, int i)
{
	const char *name = token_text(code, i);

	if (token_in(code, i - 1, "struct union enum . -> ") ||
	    word_in(name, "size_t ssize_t ptrdiff_t "))
		return false;
	return word_in(name,
		       "u8 u16 u32 u64 s8 s16 s32 s64 __u8 __u16 __u32 __u64 __be16 __be32 __be64 __le16 __le32 __le64 bool ") ||
	       (g_str_has_suffix(name, "_t") && !token_is(code, i + 1, "(")) ||
	       (token_in(code, i - 1, "; { } const static ") && decl_starts(code, i) &&
		!token_is(code, i + 1, "(") && !g_str_has_prefix(name, "__"));
}

void smpl_declare(GString *out, const struct code *code, int first, int end)
{
	for (int i = first; i < end; i++) {
		g_autofree char *line = NULL;
		const char *kind = NULL;

		if (!token_is_name(code, i))
			continue;
		if (is_type_name(code, i))
			kind = "typedef";
		else if (token_unit(code, i)->token == i &&
			 unit_is_control(code, token_unit(code, i)))
			kind = "iterator name";
		else if (token_unit(code, i)->token == i && token_is(code, i + 1, "(") &&
			 (decl_starts(code, i) ||
			  (!token_unit(code, i)->indent &&
			   token_is(code, code_closing(code, i + 1) + 1, ";"))))
			kind = "declarer name";
		else if (
			token_in(
				code, i,
				"__iomem __user __rcu __maybe_unused __init __exit __packed __read_mostly __force __always_inline noinline "))
			kind = "attribute name";
		line = kind ? g_strdup_printf("%s %s;\n", kind, token_text(code, i)) : NULL;
		if (line && !strstr(out->str, line))
			g_string_append(out, line);
	}
}

void smpl_open(GString *out, const char *name, enum item_kind kind)
{
	const char *open = strchr(name, '(');

	if (kind == ITEM_TYPE)
		g_string_append_printf(out, "@@\n %s {\n \t...\n", name);
	else if (open)
		g_string_append_printf(
			out,
			"identifier handler =~ \"%.*s$\";\n@@\n handler(...)\n {\n \t... when any\n",
			(int)strlen(open) - 2, open + 1);
	else
		g_string_append_printf(out, "@@\n %s(...)\n {\n \t... when any\n", name);
}

void smpl_close(GString *out, enum item_kind kind)
{
	g_string_append(out, kind == ITEM_TYPE ? " \t...\n };\n" : " \t... when any\n }\n");
}

static void print_piece(GString *out, char mark, const struct piece *piece)
{
	smpl_print(out, mark, piece->code, piece->unit.token, unit_last(&piece->unit) + 1);
}

char *smpl_draft(const struct region *region, const struct edit *edit)
{
	const char *name = region->item && region->item->name ? region->item->name : region->name;
	bool inside = name && (region->kind == ITEM_FUNCTION || region->kind == ITEM_TYPE);
	GString *out = g_string_new(NULL);

	for (enum side side = OLD; side <= NEW; side++)
		for_each_changed(region, edit, side, piece)
			smpl_declare(out, piece->code, piece->unit.token,
				     unit_last(&piece->unit) + 1);
	if (inside)
		smpl_open(out, name, region->kind);
	else
		g_string_append(out, "@@\n");
	if (edit->first[OLD] == edit->end[OLD] && edit->first[OLD])
		print_piece(out, ' ', piece_at(region, OLD, edit->first[OLD] - 1));
	for (enum side side = OLD; side <= NEW; side++)
		for_each_changed(region, edit, side, piece)
			print_piece(out, side == OLD ? '-' : '+', piece);
	if (inside)
		smpl_close(out, region->kind);
	return g_string_free(out, FALSE);
}
