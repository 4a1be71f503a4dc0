// SPDX-License-Identifier: GPL-2.0-only
/* A port that a person finished: is it sound? */
#include "c/likeness.h"
#include "port/engine.h"
#include "port/port.h"

static bool has_markers(struct port_result *result)
{
	for (unsigned int i = 0; i < result->changes->len; i++) {
		const struct port_change *change = result->changes->pdata[i];
		int line = port_change_conflict(change);

		if (line)
			say(result->evidence, "%s:%d has a conflict marker.", change->path, line);
	}
	return result->evidence->len;
}

static int open_brackets(const struct code *code)
{
	int open = 0;

	for (int i = 0; code && i < code->n_tokens; i++)
		open += token_in(code, i, "( [ { ") - token_in(code, i, ") ] } ");
	return open;
}

/* The row of an assignment or call that runs on into a line which is indented no further, or -1. */
static int unended_row(const struct code *code, const struct unit *unit)
{
	const struct token *tokens = code->tokens;
	int depth = 0;

	if (!unit->indent || tokens[unit->token].cpp || unit_is_control(code, unit) ||
	    code->items[unit->item].kind != ITEM_FUNCTION)
		return -1;
	for (int i = unit->token; i < unit_last(unit); i++) {
		depth += token_in(code, i, "( [ ") - token_in(code, i, ") ] ");
		if (!depth && tokens[i + 1].row > tokens[i].row &&
		    code->rows[tokens[i + 1].row].indent <= unit->indent &&
		    (tokens[i].kind != TOKEN_PUNCT || token_in(code, i, ") ] ++ -- ")) &&
		    (tokens[i + 1].kind != TOKEN_PUNCT || token_is(code, i + 1, "}")))
			return tokens[i].row;
	}
	return -1;
}

/* The slips of resolving a conflict, for a tree that cannot be compiled. */
static bool has_slips(struct port *port)
{
	struct port_result *result = port->result;

	for (unsigned int i = 0; i < result->changes->len; i++) {
		const char *path = ((struct port_change *)result->changes->pdata[i])->path;
		const struct code *before = tree_code(port->tree, path);
		const struct code *after = path_is_c(path) ? tree_code(port->fork, path) : NULL;
		g_autofree int *map = before && after ? code_match_statements(after, before) : NULL;

		if (after && open_brackets(after) != open_brackets(before))
			say(result->evidence, "The brackets of %s do not pair up.", path);
		for (int u = 0; map && u < after->statements.len; u++)
			if (map[u] < 0 && unended_row(after, &after->statements.at[u]) >= 0)
				say(result->evidence, "%s:%d seems to lack its semicolon.", path,
				    unended_row(after, &after->statements.at[u]) + 1);
	}
	return result->evidence->len;
}

bool port_judge_by_hand(struct port *port, const GPtrArray *notes, GError **err)
{
	struct port_result *result = port->result;

	port_changes_set(result->changes, port->tree, port->fork);
	if (has_markers(result)) {
		port_result_conclude(result, VERDICT_REFUSED, "Not every conflict is resolved.");
		return true;
	}
	if (!result->changes->len) {
		port_result_conclude(
			result, VERDICT_REFUSED,
			"The tree is as it was before this fix. To leave the fix out, use --skip.");
		return true;
	}
	if (!port->options->unchecked && has_slips(port)) {
		port_result_conclude(result, VERDICT_REFUSED, "The edit is not valid C.");
		return true;
	}
	if (port->options->unchecked)
		say(result->evidence, "The checks were left out, as asked.");
	else if (!check_and_carry(result, port->views, port->fork, NULL, port->options))
		return true;
	for (char *const *remark = port->options->remarks; remark && *remark; remark++)
		say(result->notes, "%s", *remark);
	for (unsigned int i = 0; i < notes->len; i++)
		say(result->notes, "%s", (char *)notes->pdata[i]);
	port_note_deviations(port);
	port_result_conclude(result, VERDICT_REGENERATED, "The fix was finished by hand.");
	return port->options->script < SCRIPT_WANTED || port_save_script(port, err);
}
