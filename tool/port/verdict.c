// SPDX-License-Identifier: GPL-2.0-only
/* From the states of the edits to present, not affected or refused. Each needs evidence for it. */
#include "port/fit.h"
#include "port/result.h"

/* From this likeness on, a statement may be the faulty one in other words. */
#define NEAR_MISS 66

static bool has_run(const struct edit *edit, const struct code *file, enum side side, int first,
		    int end)
{
	const struct code *hunk = edit->hunk->code[side];

	for (int at = 0; at + end - first <= file->n_tokens; at++) {
		int i = 0;

		while (first + i < end && hunk->tokens[first + i].text == file->tokens[at + i].text)
			i++;
		if (first + i == end && scope_has(edit, NEW, token_item(file, at)))
			return true;
	}
	return false;
}

/* The statement was rewritten since, but it keeps the name that the fix brought, in its stead. */
static const char *kept_name(struct plan *plan, const struct edit *edit)
{
	const struct code *old = edit->hunk->code[OLD], *new = edit->hunk->code[NEW];
	const struct code *file = tree_code(plan->tree, edit->path);
	int first[2], end[2], same = 0;

	edit_tokens(edit, OLD, &first[OLD], &end[OLD]);
	edit_tokens(edit, NEW, &first[NEW], &end[NEW]);
	while (first[OLD] + same < end[OLD] && first[NEW] + same < end[NEW] &&
	       old->tokens[first[OLD] + same].text == new->tokens[first[NEW] + same].text)
		same++;
	while (end[OLD] > first[OLD] + same && end[NEW] > first[NEW] + same &&
	       old->tokens[end[OLD] - 1].text == new->tokens[end[NEW] - 1].text)
		end[OLD]--, end[NEW]--;
	if (!same || !edit->scope || end[OLD] == first[OLD] + same ||
	    has_run(edit, file, OLD, first[OLD] + same - 1, end[OLD]) ||
	    !has_run(edit, file, NEW, first[NEW] + same - 1, end[NEW]))
		return NULL;
	for (int i = first[NEW] + same; i < end[NEW]; i++)
		if (token_is_telling(new, i) &&
		    !code_uses(old, 0, old->n_tokens, new->tokens[i].text))
			return new->tokens[i].text;
	return NULL;
}

struct lacking {
	enum lack lack;
	const char *name;
};

static bool upstream_had_name(const struct plan *plan, const char *name)
{
	for (unsigned int i = 0; i < plan->hunks->len; i++) {
		const struct code *old = ((struct hunk *)plan->hunks->pdata[i])->code[OLD];

		for (int t = 0; t < old->n_tokens; t++)
			if (old->tokens[t].text == name)
				return true;
	}
	return false;
}

static bool are_cousins(const char *path, const char *a, const char *b)
{
	g_autoptr(GPtrArray) ours = scope_words(path, a);
	g_autoptr(GPtrArray) theirs = scope_words(path, b);
	unsigned int shared = 0;

	for (unsigned int i = 0; i < ours->len; i++)
		shared += g_ptr_array_find(theirs, ours->pdata[i], NULL);
	return shared && (shared == MIN(ours->len, theirs->len) ?
				  shared + 2 > MAX(ours->len, theirs->len) || shared > 1 :
				  shared > 1 && shared + 1 >= MAX(ours->len, theirs->len));
}

/* A name that the function has in much the same words may just have been renamed. */
static enum lack lack_of(struct plan *plan, const struct edit *edit, const struct code *code,
			 int token)
{
	enum lack lack = plan_lacks(plan, edit, code, token);
	const struct code *file =
		lack == LACK_GLOBAL && edit->path ? tree_code(plan->tree, edit->path) : NULL;
	const struct item *item = file ? code_item(file, edit->scope) : NULL;

	for (int i = item ? item_first_token(file, item) : 0;
	     item && i < item_end_token(file, item); i++)
		if (token_is_name(file, i) &&
		    token_is_member(file, i) == token_is_member(code, token) &&
		    token_is(file, i + 1, "(") == token_is(code, token + 1, "(") &&
		    !upstream_had_name(plan, token_text(file, i)) &&
		    name_is_upper(token_text(file, i)) == name_is_upper(token_text(code, token)) &&
		    are_cousins(edit->path, token_text(code, token), token_text(file, i)))
			return LACK_LOCAL;
	return lack;
}

static void note_lack(struct plan *plan, const struct edit *edit, const struct code *code,
		      int first, int end, struct lacking *worst)
{
	for (int i = first; i < end && worst->lack < LACK_GLOBAL; i++) {
		enum lack lack = lack_of(plan, edit, code, i);

		if (lack > worst->lack)
			*worst = (struct lacking){ lack, code->tokens[i].text };
	}
}

/* A name that the new side shares with upstream's code before the fix, and the tree lacks. */
static void note_inherited(struct plan *plan, const struct edit *edit, struct lacking *worst)
{
	const struct code *new = edit->hunk->code[NEW];
	int first, end;

	edit_tokens(edit, NEW, &first, &end);
	for (int i = first; i < end; i++)
		if (token_is_name(new, i) && upstream_had_name(plan, new->tokens[i].text) &&
		    lack_of(plan, edit, new, i) == LACK_GLOBAL)
			*worst = (struct lacking){ LACK_GLOBAL, new->tokens[i].text };
}

/* The statement whose result the edit checks, or whose error path it mends. */
static void note_producer(struct plan *plan, const struct edit *edit, struct lacking *worst)
{
	const struct code *old = edit->hunk->code[OLD], *new = edit->hunk->code[NEW];
	int at, first, end, indent = G_MAXINT;
	const struct unit *unit;

	if (edit_units(edit, OLD, false, &at))
		indent = old->statements.at[at].indent;
	else if (edit_units(edit, NEW, false, &first))
		indent = new->statements.at[first].indent;
	edit_tokens(edit, NEW, &first, &end);
	if (at && !old->statements.at[at - 1].telling && unit_parent(old, at, &indent) == at - 1) {
		at--;
		first = old->statements.at[at].token;
		end = unit_last(&old->statements.at[at]);
		new = old;
	}
	unit = at ? &old->statements.at[at - 1] : NULL;
	if (unit && token_is(old, unit->token + 1, "=") &&
	    code_uses(new, first, end, token_text(old, unit->token)))
		note_lack(plan, edit, old, unit->token, unit_last(unit), worst);
}

static void note_guards(struct plan *plan, const struct edit *edit, struct lacking *worst)
{
	const struct code *old = edit->hunk->code[OLD];
	int at, indent;

	if (!edit_units(edit, OLD, false, &at))
		return;
	for (indent = old->statements.at[at].indent; (at = unit_parent(old, at, &indent)) >= 0;)
		note_lack(plan, edit, old, old->statements.at[at].token,
			  unit_last(&old->statements.at[at]), worst);
}

/* What the edit rests on that the tree does not have. */
static struct lacking find_lack(struct plan *plan, const struct edit *edit)
{
	const struct code *old = edit->hunk->code[OLD];
	const char *path = patch_file_path(edit->hunk->file);
	struct lacking worst = { LACK_NONE, NULL };
	int first, end;

	if (!old->is_c)
		return worst;
	if (!edit->path && !tree_read(plan->tree, path))
		return (struct lacking){ LACK_GLOBAL, path };
	edit_tokens(edit, OLD, &first, &end);
	note_lack(plan, edit, old, first, end, &worst);
	while (first < end && !token_is_telling(old, first))
		first++;
	if (first == end)
		note_producer(plan, edit, &worst);
	note_guards(plan, edit, &worst);
	if (worst.lack < LACK_GLOBAL)
		note_inherited(plan, edit, &worst);
	if (!edit->path)
		note_lack(plan, edit, old, 0, old->n_tokens, &worst);
	if (!edit->path && !worst.lack)
		worst = (struct lacking){ LACK_LOCAL, edit->scope ?: path };
	return worst;
}

struct tally {
	enum edit_role role; /* the weightiest that the patch has */
	int old, unknown; /* edits of that role alone are counted */
	int declared; /* as old, for changes to local declarations */
	int shown; /* new text that is there */
	int removed; /* old text that is gone from between its neighbours */
	int absent, certain; /* of them, by a name that the whole tree lacks */
	int adrift; /* added code that fits, though it serves what is absent */
	bool predates; /* the file is older than the faulty commit, so likenesses are no matter */
};

static bool is_near(struct plan *plan, const struct edit *edit)
{
	struct lacking guard = { LACK_NONE, NULL };
	int first;

	if (!edit->path && plan_has_context(plan, edit))
		return true;
	if (edit->echoed ||
	    (edit->path && edit->item[OLD] && !edit->item[OLD]->headless &&
	     edit_units(edit, OLD, false, &first) && first == edit->item[OLD]->unit))
		return true;
	/* Under a condition that the tree cannot have, only the very statement counts. */
	note_guards(plan, edit, &guard);
	return plan_nearest(plan, edit, false).percent >=
	       (guard.lack == LACK_GLOBAL ? 100 : NEAR_MISS);
}

static bool tree_lacks_what_patch_needs(struct plan *plan)
{
	struct lacking worst = { LACK_NONE, NULL };

	for_each_edit(plan, edit)
		if (edit->hunk->code[NEW]->is_c)
			note_inherited(plan, edit, &worst);
	return worst.lack;
}

static bool patch_removes_definition(const struct plan *plan, const char *name)
{
	for_each_edit(plan, edit) {
		int first, end;

		edit_tokens(edit, OLD, &first, &end);
		if (edit->role == ROLE_SUPPORT &&
		    code_uses(edit->hunk->code[OLD], first, end, name))
			return true;
	}
	return false;
}

static void count_absent(const struct edit *edit, struct lacking lacking, struct tally *tally,
			 GPtrArray *evidence)
{
	g_autofree char *where = edit_describe(edit);

	say(evidence, "%s is about %s, which the %s does not have.", where, lacking.name,
	    lacking.lack == LACK_GLOBAL || !edit->path ? "tree" : "function");
	tally->absent++;
	tally->certain += lacking.lack == LACK_GLOBAL;
}

static void count_new(struct plan *plan, struct edit *edit, struct tally *tally,
		      GPtrArray *evidence)
{
	g_autofree char *where = edit_describe(edit);
	struct lacking lacking;

	if (!edit_is_deletion(edit)) {
		if (edit->place.status)
			say(evidence, "%s is at %s:%d.", where, edit->path, edit->place.first + 1);
		else
			say(evidence, "%s adds what %s defines.", where, edit->path);
		tally->shown++;
		return;
	}
	lacking = find_lack(plan, edit);
	if (lacking.lack == LACK_GLOBAL && !patch_removes_definition(plan, lacking.name)) {
		count_absent(edit, lacking, tally, evidence);
	} else if (!edit->place.perfect && is_near(plan, edit) && !tally->shown) {
		tally->unknown++;
	} else {
		say(evidence, "%s removes what is gone from %s:%d.", where, edit->path,
		    edit->place.first + 1);
		tally->removed++;
	}
}

static void count_unknown(struct plan *plan, struct edit *edit, struct tally *tally,
			  GPtrArray *evidence)
{
	g_autofree char *where = edit_describe(edit);
	const char *name = plan->younger && edit->path && !edit->place.status &&
					   tree_read(plan->tree, edit->path) ?
				   kept_name(plan, edit) :
				   NULL;
	struct lacking lacking = find_lack(plan, edit);
	bool gone = plan->younger && edit_is_deletion(edit) && !edit->place.status;

	if (name) {
		say(evidence,
		    "%s is there in other words: the code uses %s, and no longer what it replaced.",
		    where, name);
		edit->state = STATE_NEW;
		tally->shown++;
	} else if (lacking.lack < LACK_GLOBAL && edit_is_insertion(edit) &&
		   tree_lacks_what_patch_needs(plan)) {
		tally->adrift++;
	} else if ((!lacking.lack && !gone) || is_near(plan, edit) ||
		   (edit->place.rival && lacking.lack < LACK_GLOBAL)) {
		tally->unknown++;
	} else if (lacking.lack) {
		count_absent(edit, lacking, tally, evidence);
	} else {
		say(evidence, "%s removes what is gone.", where);
	}
	name = lacking.lack == LACK_GLOBAL ? plan_missing_feature(plan, edit, lacking.name) : NULL;
	if (name) {
		say(evidence,
		    "The tree has no %s, and the file knows nothing of \"%s\", which the commit in the Fixes line brought.",
		    lacking.name, name);
		tally->predates = true;
	}
}

static struct tally count(struct plan *plan, GPtrArray *evidence)
{
	struct tally tally = { .role = ROLE_SPACE };

	for_each_edit(plan, edit)
		tally.role = MAX(tally.role, edit->role);
	for_each_edit(plan, edit) {
		if (edit->role != tally.role)
			continue;
		if (edit->state == STATE_NEW)
			count_new(plan, edit, &tally, evidence);
		else if (edit->state == STATE_UNKNOWN)
			count_unknown(plan, edit, &tally, evidence);
		else if (edit->state == STATE_OLD && edit_is_insertion(edit) &&
			 tree_lacks_what_patch_needs(plan))
			tally.adrift++;
		else if (edit->state == STATE_OLD && edit_only_declares(edit))
			tally.declared++;
		else if (edit->state == STATE_OLD)
			tally.old++;
	}
	return tally;
}

/* A fix is not all there while a definition, a member or a label of it is missing. */
static bool support_is_missing(const struct plan *plan)
{
	for_each_edit(plan, edit) {
		if (edit->role != ROLE_SUPPORT)
			continue;
		if (edit->state == STATE_OLD ? edit->place.both && !edit_only_declares(edit) :
					       edit->differs)
			return true;
	}
	return false;
}

static bool is_ready(const struct plan *plan)
{
	int ready = 0;

	for_each_edit(plan, edit) {
		if (edit->state == STATE_UNKNOWN ||
		    (edit->state == STATE_NEW && edit->role > ROLE_COSMETIC))
			return false;
		ready += edit->state == STATE_OLD;
	}
	return ready || !plan->edits->len;
}

static void refuse(struct plan *plan)
{
	const struct hunk *last = NULL;
	int there = 0;

	for_each_edit(plan, edit) {
		g_autofree char *where = edit_describe(edit);

		if (edit->state == STATE_UNKNOWN && edit->hunk != last) {
			plan_reject(plan, edit);
			last = edit->hunk;
		} else if (edit->state == STATE_NEW && edit->role > ROLE_COSMETIC) {
			say(plan->result->evidence, "%s is in the tree already%s.", where,
			    edit->differs ? ", but reads otherwise" : "");
			there++;
		}
	}
	for_each_edit(plan, edit) {
		if (!there || edit->state != STATE_OLD || edit->hunk == last)
			continue;
		edit_explain(edit, "it is still missing at line %d, while other parts are there",
			     edit->place.first + 1);
		plan_reject(plan, edit);
		last = edit->hunk;
	}
	if (there)
		port_result_conclude(plan->result, VERDICT_REFUSED,
				     "The fix is partly present. Finish it by hand.");
	else
		port_result_conclude(plan->result, VERDICT_REFUSED,
				     "%u of %u hunks found no certain place.",
				     plan->result->rejects->len, plan->hunks->len);
}

static enum verdict weigh_tally(const struct plan *plan, const struct tally *tally)
{
	if (tally->old || (tally->declared && (!tally->predates || tally->shown)))
		return VERDICT_REFUSED;
	if (tally->shown || (tally->removed && !tally->certain && !tally->predates) ||
	    tally->role == ROLE_SPACE)
		return tally->unknown || tally->adrift || support_is_missing(plan) ||
				       tally->absent > (plan->younger ? tally->certain : 0) ?
			       VERDICT_REFUSED :
			       VERDICT_PRESENT;
	/* A younger tree may have had the fault and the fix, and then a rewrite. */
	if (plan->younger)
		return VERDICT_REFUSED;
	return tally->predates || (tally->certain && !tally->unknown) ? VERDICT_NOT_AFFECTED :
									VERDICT_REFUSED;
}

bool plan_conclude(struct plan *plan)
{
	g_autoptr(GPtrArray) evidence = g_ptr_array_new_with_free_func(g_free);
	enum verdict verdict;
	struct tally tally;

	if (is_ready(plan))
		return false;
	tally = count(plan, evidence);
	verdict = weigh_tally(plan, &tally);
	if (verdict == VERDICT_REFUSED) {
		refuse(plan);
		return true;
	}
	for (unsigned int i = 0; i < evidence->len; i++)
		say(plan->result->evidence, "%s", (char *)evidence->pdata[i]);
	port_result_conclude(plan->result, verdict,
			     verdict == VERDICT_PRESENT ?
				     "The tree has this fix." :
				     "The code that this fix mends is not in the tree.");
	return true;
}
