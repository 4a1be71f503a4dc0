// SPDX-License-Identifier: GPL-2.0-only
/*
 * A hunk is no C that spatch could read, so each statement that needs it gets a function of its
 * own. The tokens that come back are spatch's; the comments and the layout stay upstream's.
 */
#include "adapt/run.h"
#include "adapt/spelling.h"
#include "place/align.h"
#include "place/merge.h"
#include "place/words.h"

#define TRANSLATE_CPU_S 20

struct sent {
	struct region *region;
	struct edit *edit;
	enum side side;
	int piece;
	int before, after; /* tokens of the wrapping */
};

static bool needs_spatch(struct site *site, const struct piece *piece, enum side side)
{
	GArray *found = site->spellings->found;
	bool needs = false;

	if (!piece->unit.tokens || !piece->code->is_c || piece->unit.cut_head ||
	    piece->unit.cut_tail || unit_is_directive(piece->code, &piece->unit) ||
	    (side == OLD && (piece->at < 0 || piece_is_exact(piece))) ||
	    !(token_in(piece->code, unit_last(&piece->unit), "; : ") ||
	      unit_is_control(piece->code, &piece->unit)) ||
	    (piece->item && piece->item->kind == ITEM_TYPE) ||
	    (!piece->unit.indent && unit_is_declaration(piece->code, &piece->unit)))
		return false;
	for (int i = piece->unit.token; i <= unit_last(&piece->unit); i++) {
		for (unsigned int s = 0; s < found->len; s++) {
			struct spelling *spelling = &g_array_index(found, struct spelling, s);

			if (spelling->name != token_text(piece->code, i) || spelling->ambiguous)
				continue;
			site_enter(site, piece);
			if ((!spelling->scope || spelling->scope == site->scope) &&
			    (!spelling->wanted || spelling->wanted(spelling, site, i)))
				needs = spelling->used = true;
		}
	}
	return needs;
}

static int count_tokens(const char *text)
{
	g_autoptr(Code) code = code_parse(text, true, NULL);

	return code->n_tokens;
}

static void wrap(GString *source, const struct site *site, struct sent *sent)
{
	const struct code *code = site->code;
	const struct unit *unit = &site->piece->unit;
	g_autofree char *text = code_rows(code, unit->first, unit->end);
	g_autoptr(GString) before = g_string_new(NULL), after = g_string_new(NULL);

	g_string_printf(before, "void %s(void)\n{\n\tif (rb)\n\t\tgoto rb_end;\n\twhile (rb) {\n",
			site->scope);
	if (token_is(code, unit->token, "}"))
		g_string_append(before, token_is(code, unit->token + 1, "while") ? "\tdo {\n" :
										   "\tif (rb) {\n");
	else if (token_is(code, unit->token, "else"))
		g_string_append(before, "\tif (rb) rb();\n");
	else if (unit_is_case(code, unit))
		g_string_append(before, "\tswitch (rb) {\n");
	if (!token_is(code, unit_last(unit), ";"))
		g_string_append(after, token_is(code, unit->token, "switch") ?
					       "\tdefault: rb();\n" :
					       "\trb();\n");
	if (token_is(code, unit_last(unit), "{") || unit_is_case(code, unit))
		g_string_append(after, "\t}\n");
	g_string_append(after, "\t}\nrb_end:\n\trb();\n");
	for (int i = unit->token; i < unit_last(unit); i++)
		if (token_is(code, i, "goto"))
			g_string_append_printf(after, "%s:\n\trb();\n", token_text(code, i + 1));
	g_string_append(after, "}\n");
	sent->before = count_tokens(before->str);
	sent->after = count_tokens(after->str);
	g_string_append_printf(source, "%s%s%s\n", before->str, text, after->str);
}

static GArray *collect(struct spellings *spellings, GString *source)
{
	GArray *all = g_array_new(FALSE, FALSE, sizeof(struct sent));

	for_each_region(spellings->cut, region) {
		auto_site site;

		site_init(&site, spellings, region);
		for_each_edit(region, edit) {
			for (enum side side = OLD; region->code && side <= NEW; side++) {
				for (int i = edit->first[side]; i < edit->end[side]; i++) {
					struct sent sent = { region, edit, side, i, 0, 0 };

					if (!needs_spatch(&site, piece_at(region, side, i), side))
						continue;
					wrap(source, &site, &sent);
					g_array_append_val(all, sent);
				}
			}
		}
	}
	return all;
}

/* How many statements the edit changes, and does not only move or indent. */
static int count_changes(const struct region *region, const struct edit *edit)
{
	int count = 0;

	for_each_changed(region, edit, NEW, new)
		count += new->unit.tokens && !edit_has_key(region, edit, OLD, new->unit.key);
	return count;
}

/* The first token of each function that was sent, and one past the last. */
static GArray *find_functions(const struct code *result)
{
	GArray *starts = g_array_new(FALSE, FALSE, sizeof(int));

	for (int i = 0; i < result->n_tokens; i = code_closing(result, i + 5) + 1)
		g_array_append_val(starts, i);
	return g_array_append_val(starts, result->n_tokens);
}

static bool take_back(struct cut *cut, const struct sent *sent, const struct code *result,
		      int first, int end, const struct spatch *spatch, GError **err)
{
	const struct piece *piece = piece_at(sent->region, sent->side, sent->piece);
	g_autofree char *text = NULL;

	first += sent->before;
	end -= sent->after;
	if (first < end && tokens_key(result, first, end) != piece->unit.key) {
		text = words_restyle(piece->code, &piece->unit, result, first, end);
		region_rewrite(cut, sent->region, sent->side, sent->piece, text);
		sent->edit->translated = true;
		return true;
	}
	for (unsigned int i = 0; i < spatch->skipped->len; i++)
		if (strstr(((struct spatch_skipped *)spatch->skipped->pdata[i])->text,
			   text_of("%.*s", piece->code->rows[piece->unit.first].len,
				   piece->code->rows[piece->unit.first].text)))
			return sent->side == OLD ||
			       fail(err, RB_ERROR_REFUSED,
				    "%s has a statement that spatch cannot parse.",
				    edit_describe(sent->region, sent->edit));
	return fail(err, RB_ERROR_REFUSED,
		    "%s needs the tree's spelling, and spatch did not change it.",
		    edit_describe(sent->region, sent->edit));
}

bool spellings_translate(struct spellings *spellings, GError **err)
{
	g_autoptr(GString) source = g_string_new(NULL), script = g_string_new(NULL);
	g_autoptr(GArray) all = collect(spellings, source);
	auto_spatch spatch = { .cpu_s = TRANSLATE_CPU_S };
	g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(int));
	g_autoptr(GArray) starts = NULL;
	g_autoptr(Code) result = NULL;
	unsigned int next = 0;

	if (!all->len)
		return true;
	spellings_print(spellings, NULL, script);
	result = run_on_text(&spatch, script->str, source->str, err);
	if (!result)
		return false;
	starts = find_functions(result);
	if (starts->len != all->len + 1)
		return fail(err, RB_ERROR_REFUSED, "spatch did not give every statement back.");
	for_each_region(spellings->cut, region) {
		for_each_edit(region, edit) {
			int count = count_changes(region, edit);

			g_array_append_val(changes, count);
		}
	}
	/* From the end, since one statement may become two. */
	for (unsigned int i = all->len; i-- > 0;)
		if (!take_back(spellings->cut, &g_array_index(all, struct sent, i), result,
			       g_array_index(starts, int, i), g_array_index(starts, int, i + 1),
			       &spatch, err))
			return false;
	for_each_region(spellings->cut, region) {
		bool translated = false;

		for_each_edit(region, edit) {
			translated |= edit->translated;
			if (count_changes(region, edit) < g_array_index(changes, int, next++))
				return fail(err, RB_ERROR_REFUSED,
					    "%s would change nothing in the tree's spelling.",
					    edit_describe(region, edit));
		}
		if (translated)
			align(region);
	}
	return true;
}
