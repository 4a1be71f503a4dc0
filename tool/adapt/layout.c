// SPDX-License-Identifier: GPL-2.0-only
/* spatch lays code out in its own way, and drops or strands comments. */
#include "adapt/run.h"
#include "c/likeness.h"
#include "place/words.h"

static int top_of(const struct code *code, int statement)
{
	return statement ? code->statements.at[statement - 1].end : 0;
}

static void put_rows(GString *text, const struct code *code, int first, int end)
{
	g_autofree char *rows = code_rows(code, first, end);

	g_string_append(text, rows);
}

/* The next statement of the model that the result has changed into this one, or -1. */
static int find_changed(const struct code *result, int r, const struct code *model, int from,
			int to)
{
	for (int m = from; m < to; m++)
		if (unit_likeness(result, &result->statements.at[r], model,
				  &model->statements.at[m]) >= 60)
			return m;
	return -1;
}

char *layout_follow(const struct code *result, const struct code *model)
{
	g_autofree int *map = code_match_statements(result, model);
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(Code) outcome = NULL;

	if (code_same_tokens(result, model))
		return g_strdup(model->text);
	for (int r = 0, next = 0, ahead = 0; r < result->statements.len; r++) {
		const struct unit *unit = &result->statements.at[r];
		g_autofree char *restyled = NULL;
		int m;

		for (ahead = MAX(ahead, r); ahead < result->statements.len && map[ahead] < 0;)
			ahead++;
		m = map[r] >= 0 ?
			    map[r] :
			    find_changed(result, r, model, next,
					 ahead < result->statements.len ? map[ahead] :
									  model->statements.len);
		if (m < 0) {
			put_rows(text, result, top_of(result, r), unit->end);
			continue;
		}
		/* Below new code, spatch knows better which comments are left. */
		if (r && map[r] >= 0 && map[r - 1] < 0 && m == next &&
		    (!m || top_of(model, m) < model->statements.at[m].first) &&
		    code_comment_above(result, result->statements.at[r - 1].first) <
			    result->statements.at[r - 1].first)
			put_rows(text, result, top_of(result, r), unit->first);
		else
			put_rows(text, model, top_of(model, m), model->statements.at[m].first);
		restyled = words_restyle(model, &model->statements.at[m], result, unit->token,
					 unit_last(unit) + 1);
		g_string_append(text, restyled);
		next = m + 1;
	}
	put_rows(text, model, top_of(model, model->statements.len), model->n_rows);
	outcome = code_parse(text->str, true, NULL);
	return g_strdup(code_same_tokens(outcome, result) ? text->str : result->text);
}
