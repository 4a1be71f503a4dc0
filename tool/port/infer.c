// SPDX-License-Identifier: GPL-2.0-only
/*
 * Regeneration. Each change to a function or structure becomes a rule, which spatch runs on that
 * item alone. A rule is kept only if spatch makes just that change, once; the text then keeps
 * upstream's layout and comments, which spatch does not. The rest is left to the merge.
 */
#include "kernel/manifest.h"
#include "port/plan.h"
#include "port/result.h"
#include "port/smpl.h"
#include "util/fs.h"
#include "util/run.h"
#include "util/spatch.h"

#define RULE_CPU_S 10
#define SPATCH_RUNS_MAX 120

struct inference {
	struct plan *plan;
	const char *tmp;
	GHashTable *answers; /* rule and text, to whether spatch did as meant */
	GHashTable *merged; /* the edits that no rule makes */
	GString *rules;
	int count;
};

/* The edits of one function or structure. */
struct host {
	const struct code *file;
	int first, end; /* rows */
	struct edit *const *edits; /* by row */
	struct edit **order; /* in which they become rules */
	int count;
};

static bool is_complaint_about_rule(const GError *why)
{
	return g_error_matches(why, RB_ERROR, RB_ERROR_INPUT) &&
	       g_regex_match_simple(
		       "parse error|[Ll]exical|minus:|plus:|meta:|tagged|inconsistent|rule starting|Failure|Impossible|Fatal|EXN",
		       why->message, G_REGEX_RAW, 0);
}

static bool try_rule(struct inference *inference, const char *rule, const struct code *before,
		     const struct code *after, bool *right, GError **err)
{
	g_autofree char *script = g_strconcat("@exists@\n", rule, NULL);
	g_autofree char *question = g_strconcat(script, before->text, NULL);
	g_autofree char *path = fs_join(inference->tmp, "rule.cocci");
	g_autofree char *macros = manifest_spatch_macros();
	auto_spatch spatch = { .macros = macros,
			       .dir = inference->tmp,
			       .script = path,
			       .files = ARGV("item.c"),
			       .cpu_s = RULE_CPU_S };
	g_autoptr(GError) why = NULL;
	g_autoptr(Code) result = NULL;
	g_autofree char *text = NULL;

	*right = g_hash_table_lookup(inference->answers, question);
	if (g_hash_table_contains(inference->answers, question) ||
	    !spatch_script_is_safe(script, NULL))
		return true;
	if (g_hash_table_size(inference->answers) == SPATCH_RUNS_MAX)
		return fail(err, RB_ERROR_REFUSED,
			    "it would take spatch more than %d runs. Split the patch.",
			    SPATCH_RUNS_MAX);
	if (!fs_write(inference->tmp, "rule.cocci", script, -1, err) ||
	    !fs_write(inference->tmp, "item.c", before->text, -1, err))
		return false;
	if (spatch_run(&spatch, &why) && (text = fs_read(inference->tmp, "item.c", &why))) {
		result = code_parse(text, true, NULL);
		*right = code_same_tokens(result, after);
	} else if (!is_complaint_about_rule(why)) {
		g_propagate_error(err, g_steal_pointer(&why));
		return false;
	}
	g_hash_table_insert(inference->answers, g_steal_pointer(&question),
			    GINT_TO_POINTER(*right));
	return true;
}

static bool is_among(const struct edit *edit, struct edit *const *edits, int count)
{
	while (count-- > 0)
		if (edits[count] == edit)
			return true;
	return false;
}

static int count_labels(const struct edit *edit, enum side side)
{
	const struct code *code = edit->hunk->code[side];
	int first, count = edit_units(edit, side, false, &first), labels = 0;

	while (count-- > 0)
		labels += unit_is_label(code, &code->statements.at[first + count]);
	return labels;
}

/* spatch gives up on a function while a goto lacks its label, so new labels come first. */
static void order_edits(struct host *host)
{
	int count = 0;

	for (int labels = 1; labels >= 0; labels--)
		for (int i = 0; i < host->count; i++)
			if ((count_labels(host->edits[i], NEW) >
			     count_labels(host->edits[i], OLD)) == labels)
				host->order[count++] = host->edits[i];
}

/* Diff cuts a block that was indented anew at each brace; one rule reads better. */
static bool continues(const struct host *host, int next)
{
	const struct edit *last = host->order[next - 1],
			  *edit = next < host->count ? host->order[next] : NULL;

	if (!edit || edit->hunk != last->hunk || edit->place.first < last->place.end ||
	    !last->item[OLD])
		return false;
	for (int r = last->place.end; r < edit->place.first; r++)
		if (strspn(host->file->rows[r].text, " \t}") < (size_t)host->file->rows[r].len)
			return false;
	return true;
}

/* The item after the merge and the first so many edits. */
static struct code *host_text(const struct inference *inference, const struct host *host, int done)
{
	g_autofree struct edit **made = g_new(struct edit *, host->count);
	g_autofree char *text = NULL;
	int count = 0;

	for (int i = 0; i < host->count; i++)
		if (is_among(host->edits[i], host->order, done) ||
		    g_hash_table_contains(inference->merged, host->edits[i]))
			made[count++] = host->edits[i];
	text = merge_rows(host->file, host->first, host->end, made, count);
	return code_parse(text, true, NULL);
}

/* The item itself, without the functions that an earlier rule put above it. */
static struct code *last_item(const struct code *code, int *row)
{
	g_autofree char *text = NULL;

	if (*row < 0)
		*row = code->n_items ?
			       code->statements.at[code->items[code->n_items - 1].unit].first :
			       0;
	text = code_rows(code, *row, code->n_rows);
	return code_parse(text, true, NULL);
}

static void add_rule(struct inference *inference, const struct edit *edit, const char *remark,
		     const char *rule)
{
	g_string_append_printf(inference->rules,
			       "\n// %s%s\n@" SMPL_RULE_PREFIX "%d_%d exists@\n%s",
			       edit->path ?: patch_file_path(edit->hunk->file), remark,
			       edit->hunk->number, edit->first[OLD] + 1, rule);
	inference->count++;
}

/* Makes a rule of the edit at *next and as many more as close its blocks, and moves *next on. */
static bool infer_rule(struct inference *inference, const struct host *host, int *next, bool *said,
		       GError **err)
{
	g_autoptr(Code) all = host_text(inference, host, *next);
	int row = -1, first = *next;
	g_autoptr(Code) before = last_item(all, &row);
	g_autoptr(GPtrArray) rules = NULL;
	g_autoptr(Code) after = NULL;

	while (!rules && *next < host->count) {
		g_autoptr(Code) changed = NULL;
		int from = all->n_items > 1 ? row : 0;

		if (continues(host, ++*next))
			continue;
		changed = host_text(inference, host, *next);
		code_free(after);
		after = last_item(changed, &from);
		rules = smpl_infer(before, after);
	}
	*said = false;
	for (unsigned int i = 0;
	     rules && i < rules->len && !*said && !code_same_tokens(before, after); i++) {
		if (!try_rule(inference, rules->pdata[i], before, after, said, err))
			return false;
		if (*said)
			add_rule(inference, host->order[first], "", rules->pdata[i]);
	}
	return true;
}

/* The merge comes first when the script is run again, so the rules must match what it leaves. */
static bool infer_host(struct inference *inference, const struct host *host, GError **err)
{
	size_t len = inference->rules->len;
	int count = inference->count;

	for (int next = 0; next < host->count;) {
		int first = next;
		bool said;

		if (g_hash_table_contains(inference->merged, host->order[next])) {
			next++;
			continue;
		}
		if (!infer_rule(inference, host, &next, &said, err))
			return false;
		if (said)
			continue;
		while (first < next)
			g_hash_table_add(inference->merged, host->order[first++]);
		g_string_truncate(inference->rules, len);
		inference->count = count;
		next = 0;
	}
	return true;
}

/* The function or structure that the edit is in, or the function that it adds others above. */
static const struct item *find_host(const struct code *file, const struct edit *edit)
{
	const struct code *new = edit->hunk->code[NEW];
	int u = file && file->is_c ? units_from_row(&file->statements, edit->place.first) : -1,
	    first;
	const struct item *item;

	if (u < 0 || u == file->statements.len || !edit_has_statements(edit))
		return NULL;
	item = &file->items[file->statements.at[u].item];
	if (edit->place.end > file->statements.at[item->end - 1].end)
		return NULL;
	if (edit->item[OLD])
		return item->kind == ITEM_FUNCTION || (item->kind == ITEM_TYPE && item->name &&
						       !g_str_has_prefix(item->name, "enum")) ?
			       item :
			       NULL;
	return item->kind == ITEM_FUNCTION && edit_is_insertion(edit) &&
			       edit_units(edit, NEW, false, &first) &&
			       new->items[new->statements.at[first].item].kind == ITEM_FUNCTION ?
		       item :
		       NULL;
}

static bool infer_all(struct inference *inference, const GPtrArray *ready, GError **err)
{
	struct edit *const *edits = (struct edit *const *)ready->pdata;
	g_autofree struct edit **order = g_new(struct edit *, ready->len + 1);

	for (unsigned int i = 0; i < ready->len; i++)
		if (edits[i]->role <= ROLE_COSMETIC ||
		    !find_host(tree_code(inference->plan->tree, edits[i]->path), edits[i]))
			g_hash_table_add(inference->merged, edits[i]);
	for (unsigned int first = 0, end; first < ready->len; first = end) {
		const struct code *file = tree_code(inference->plan->tree, edits[first]->path);
		const struct item *item = find_host(file, edits[first]);
		struct host host = { .file = file, .edits = edits + first, .order = order + first };

		end = first + 1;
		if (!item)
			continue;
		host.first = MIN(edits[first]->place.first, file->statements.at[item->unit].first);
		host.end = file->statements.at[item->end - 1].end;
		while (end < ready->len && edits[end]->path == edits[first]->path &&
		       edits[end]->place.first < host.end && edits[end]->place.end <= host.end)
			end++;
		host.count = end - first;
		order_edits(&host);
		if (!infer_host(inference, &host, err))
			return false;
	}
	return true;
}

char *edit_merge_mark(const struct edit *edit)
{
	return g_strdup_printf("\n// merge: hunk %d, line %d (", edit->hunk->number,
			       edit->first[OLD] + 1);
}

static char *write_script(struct inference *inference)
{
	const struct patch *patch = inference->plan->patch;
	g_autofree char *title = g_strdelimit(g_strdup(patch->title ?: "A fix"), "\r\n@#", ' ');
	GString *out = g_string_new("// SPDX-License-Identifier: GPL-2.0-only");

	if (spatch_script_is_safe(title, NULL))
		g_string_append_printf(out, "\n// %s", title);
	g_string_append(
		out,
		"\n//\n// Edit this and pass it back with --cocci, together with the fix. Each rule named\n// " SMPL_RULE_PREFIX
		"... must match. A merge line takes what SmPL cannot say from the fix itself.");
	for_each_edit(inference->plan, edit) {
		g_autofree char *mark = edit_merge_mark(edit);
		g_autofree char *draft = NULL;

		if (edit->state == STATE_UNKNOWN && edit->hunk->code[OLD]->is_c &&
		    edit_has_statements(edit)) {
			draft = smpl_draft(edit);
			add_rule(inference, edit, ": found no place as it stands", draft);
		} else if (edit->state == STATE_UNKNOWN ||
			   g_hash_table_contains(inference->merged, edit)) {
			g_string_append_printf(out, "%s%s)", mark,
					       edit->path ?: patch_file_path(edit->hunk->file));
		}
	}
	g_string_append_printf(out, "\n%s", inference->rules->str);
	return g_string_free(out, FALSE);
}

bool plan_infer(struct plan *plan, const GPtrArray *ready, GError **err)
{
	g_autoptr(GHashTable) answers =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) merged = g_hash_table_new(NULL, NULL);
	auto_tmpdir tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	g_autoptr(GString) rules = g_string_new(NULL);
	struct inference inference = { plan, tmp, answers, merged, rules, 0 };

	if (!tmp || !infer_all(&inference, ready, err))
		return false;
	for (unsigned int i = 0; i < ready->len && !plan->result->rejects->len; i++) {
		const struct edit *edit = ready->pdata[i];
		g_autofree char *where = edit_describe(edit);

		say(plan->result->evidence, "%s goes to %s:%d, by %s.", where, edit->path,
		    edit->place.first + 1,
		    g_hash_table_contains(merged, edit) ? "structural merge" : "spatch");
	}
	plan->result->cocci = write_script(&inference);
	return true;
}
