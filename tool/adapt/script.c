// SPDX-License-Identifier: GPL-2.0-only
/*
 * Each changed item becomes rules, which spatch tries on that item alone. A rule is kept only if
 * it makes just its change. The whole script is then run on the whole files.
 */
#include "adapt/script.h"

#include "adapt/run.h"
#include "adapt/smpl.h"
#include "c/likeness.h"
#include "mail/compare.h"
#include "util/diff.h"

#define RULE_CPU_S 10
#define SPATCH_RUNS_MAX 200
#define STEPS_MAX 64

struct writer {
	GString *rules;
	GError *error; /* spatch cannot run at all */
	int runs, count, rest;
	bool cautious; /* the rules for single items have matched elsewhere too */
};

/* Items or statements, first to end on each side, that differ. */
struct stretch {
	int first[2], end[2];
	bool done;
};

static GArray *find_stretches(const int *map, int olds, int news)
{
	GArray *stretches = g_array_new(FALSE, FALSE, sizeof(struct stretch));
	struct stretch next = { 0 };

	for (int i = 0; i <= olds; i++) {
		if (i < olds && map[i] < 0)
			continue;
		next.end[OLD] = i;
		next.end[NEW] = i < olds ? map[i] : news;
		if (next.first[OLD] < next.end[OLD] || next.first[NEW] < next.end[NEW])
			g_array_append_val(stretches, next);
		next.first[OLD] = i + 1;
		next.first[NEW] = next.end[NEW] + 1;
	}
	return stretches;
}

/* Adds the first of the rules with which spatch makes the one text into the other. */
static bool add_working(struct writer *writer, GPtrArray *rules, const struct code *before,
			const struct code *after, const char *depends)
{
	bool works = false;

	for (unsigned int i = 0;
	     i < rules->len && !works && !writer->error && writer->runs++ < SPATCH_RUNS_MAX; i++) {
		auto_spatch spatch = { .cpu_s = RULE_CPU_S };
		g_autofree char *script = g_strconcat("@exists@\n", rules->pdata[i], NULL);
		g_autoptr(GError) why = NULL;
		g_autoptr(Code) result = run_on_text(&spatch, script, before->text, &why);

		works = result && code_same_tokens(result, after);
		/* The rule for a function is that for its twin under #ifdef too. */
		if (works && !strstr(writer->rules->str, rules->pdata[i]))
			g_string_append_printf(writer->rules, "\n@%s%d%s exists@\n%s",
					       *depends ? "whole" : RULE_PREFIX, ++writer->count,
					       depends, (char *)rules->pdata[i]);
		if (why && why->code != RB_ERROR_REFUSED && why->code != RB_ERROR_TIMEOUT)
			writer->error = g_steal_pointer(&why);
	}
	g_ptr_array_unref(rules);
	return works;
}

static char *statement_rows(const struct code *code, int first, int end)
{
	return first < end ? code_rows(code, first ? code->statements.at[first - 1].end : 0,
				       code->statements.at[end - 1].end) :
			     g_strdup("");
}

/* The old item with the stretches that are done, and those from first to end as well. */
static struct code *halfway(const struct code *const *codes, const GArray *stretches, int first,
			    int end)
{
	g_autoptr(GString) text = g_string_new(NULL);
	int at = 0;

	for (int i = 0; i <= (int)stretches->len; i++) {
		const struct stretch *next = i < (int)stretches->len ?
						     &g_array_index(stretches, struct stretch, i) :
						     NULL;
		g_autofree char *kept = NULL;
		g_autofree char *added = NULL;

		if (next && !next->done && (i < first || i >= end))
			continue;
		kept = statement_rows(codes[OLD], at,
				      next ? next->first[OLD] : codes[OLD]->statements.len);
		added = next ? statement_rows(codes[NEW], next->first[NEW], next->end[NEW]) : NULL;
		g_string_append_printf(text, "%s%s", kept, added ?: "");
		at = next ? next->end[OLD] : at;
	}
	return code_parse(text->str, true, NULL);
}

/* spatch gives up on a function while a goto lacks its label. */
static bool has_its_labels(const struct code *code)
{
	for (int i = 0; i < code->n_tokens; i++) {
		int labels = 0;

		for (int u = 0; token_is(code, i, "goto") && u < code->statements.len; u++)
			labels += unit_is_label(code, &code->statements.at[u]) &&
				  token_text(code, code->statements.at[u].token) ==
					  token_text(code, i + 1);
		if (token_is(code, i, "goto") && labels != 1)
			return false;
	}
	return true;
}

/* Takes the first run of this many stretches that some rule can make. */
static bool take_step(struct writer *writer, const struct code *const *codes, GArray *stretches,
		      int width)
{
	g_autoptr(Code) before = halfway(codes, stretches, 0, 0);
	struct stretch *all = (struct stretch *)stretches->data;

	for (int first = 0; first + width <= (int)stretches->len; first++) {
		g_autoptr(Code) after = NULL;

		if (all[first].done || all[first + width - 1].done)
			continue;
		after = halfway(codes, stretches, first, first + width);
		if (!has_its_labels(after) ||
		    !add_working(writer, smpl_body_rules(before, after), before, after, ""))
			continue;
		for (int i = first; i < first + width; i++)
			all[i].done = true;
		return true;
	}
	return false;
}

static bool add_body_rules(struct writer *writer, const struct code *const *codes)
{
	g_autofree int *map = code_match_statements(codes[OLD], codes[NEW]);
	g_autoptr(GArray) stretches =
		find_stretches(map, codes[OLD]->statements.len, codes[NEW]->statements.len);
	size_t len = writer->rules->len;
	bool done = true;

	for (int width = 1; stretches->len <= STEPS_MAX && width <= MIN((int)stretches->len, 4);)
		width = take_step(writer, codes, stretches, width) ? 1 : width + 1;
	for (unsigned int i = 0; i < stretches->len; i++)
		done &= g_array_index(stretches, struct stretch, i).done;
	if (!done)
		g_string_truncate(writer->rules, len);
	return done;
}

static int top_row(const struct code *code, int item)
{
	return item < code->n_items ?
		       code_comment_above(code, code->statements.at[code->items[item].unit].first) :
		       code->n_rows;
}

static struct code *items_code(const struct code *code, int first, int end)
{
	g_autofree char *text = code_rows(code, top_row(code, first), top_row(code, end));

	return code_parse(text, true, NULL);
}

static bool is_anchor(const struct code *code, int item)
{
	return item >= 0 && item < code->n_items &&
	       !unit_is_condition(code, &code->statements.at[code->items[item].unit]);
}

/* Whether rules make this change, so that the diff need not. */
static bool add_rules(struct writer *writer, const struct code *const *files,
		      const struct stretch *items)
{
	bool adds = items->first[OLD] == items->end[OLD];
	int above = adds && is_anchor(files[OLD], items->first[OLD] - 1) && items->first[NEW] &&
		    item_key(files[OLD], &files[OLD]->items[items->first[OLD] - 1]) ==
			    item_key(files[NEW], &files[NEW]->items[items->first[NEW] - 1]);
	int below = adds && is_anchor(files[OLD], items->end[OLD]);
	g_autoptr(Code) before =
		items_code(files[OLD], items->first[OLD] - above, items->end[OLD] + below);
	g_autoptr(Code) added = items_code(files[NEW], items->first[NEW] - above, items->end[NEW]);
	g_autofree char *next = code_rows(files[OLD], top_row(files[OLD], items->end[OLD]),
					  top_row(files[OLD], items->end[OLD] + below));
	g_autofree char *text = g_strconcat(added->text, next, NULL);
	g_autoptr(Code) after = code_parse(text, true, NULL);
	const struct item *item = before->items;
	bool changes = !adds && before->n_items == 1 && after->n_items == 1 && item->name &&
		       item->name == after->items->name;

	if (changes &&
	    (item->kind == ITEM_FUNCTION ||
	     (item->kind == ITEM_TYPE && !g_str_has_prefix(item->name, "enum"))) &&
	    add_body_rules(writer, (const struct code *const[]){ before, after }))
		return true;
	if (!(changes && item->kind == ITEM_FUNCTION))
		return !writer->cautious && add_working(writer, smpl_item_rules(before, after),
							before, after, "") ?
			       true :
			       (writer->rest++, false);
	/* Replacing a function whole is right for this tree alone, so this tool merges it instead. */
	writer->rest += !add_working(writer, smpl_item_rules(before, after), before, after,
				     " depends on !" SCRIPT_OWN_RUN);
	return false;
}

static guint64 *item_keys(const struct code *code, bool by_name)
{
	guint64 *keys = g_new(guint64, code->n_items + 1);

	for (int i = 0; i < code->n_items; i++)
		keys[i] = by_name && code->items[i].name ?
				  key_mix(code->items[i].kind, (guintptr)code->items[i].name) :
				  item_key(code, &code->items[i]);
	return keys;
}

/* Each item that is added, removed or changed, in order. What is added in one place stays together. */
static GArray *find_changed_items(const struct code *const *files)
{
	g_autofree guint64 *olds = item_keys(files[OLD], true), *news = item_keys(files[NEW], true);
	g_autofree int *map = diff_match(olds, files[OLD]->n_items, news, files[NEW]->n_items);
	GArray *changes = g_array_new(FALSE, FALSE, sizeof(struct stretch));

	for (int i = 0, next = 0; i <= files[OLD]->n_items; i++) {
		int ahead = i, to;

		while (ahead < files[OLD]->n_items && map[ahead] < 0)
			ahead++;
		to = ahead < files[OLD]->n_items ? map[ahead] : files[NEW]->n_items;
		if (ahead > i || to > next) {
			struct stretch change = { { i, next },
						  { i + (ahead > i), ahead > i + 1 ? next : to },
						  false };

			g_array_append_val(changes, change);
			next = change.end[NEW];
		}
		if (ahead == i && i < files[OLD]->n_items) {
			struct stretch change = { { i, next }, { i + 1, next + 1 }, false };

			if (item_key(files[OLD], &files[OLD]->items[i]) !=
			    item_key(files[NEW], &files[NEW]->items[next]))
				g_array_append_val(changes, change);
			next++;
		}
	}
	return changes;
}

/* Returns the new file without what the rules do: the diff leads there. */
static char *add_file_rules(struct writer *writer, const struct code *const *files)
{
	g_autoptr(GArray) changes = find_changed_items(files);
	GString *rest = g_string_new(NULL);
	int row = 0;

	for (unsigned int i = 0; i <= changes->len; i++) {
		const struct stretch *change =
			i < changes->len ? &g_array_index(changes, struct stretch, i) : NULL;
		g_autofree char *kept = NULL;
		g_autofree char *old = NULL;

		if (change && !add_rules(writer, files, change))
			continue;
		kept = code_rows(files[NEW], row,
				 change ? top_row(files[NEW], change->first[NEW]) :
					  files[NEW]->n_rows);
		old = change ? code_rows(files[OLD], top_row(files[OLD], change->first[OLD]),
					 top_row(files[OLD], change->end[OLD])) :
			       NULL;
		g_string_append_printf(rest, "%s%s", kept, old ?: "");
		row = change ? top_row(files[NEW], change->end[NEW]) : row;
	}
	return g_string_free(rest, FALSE);
}

static bool gives_the_port(const char *rules, struct tree *halfway_there, struct tree *fork,
			   const GPtrArray *paths)
{
	g_autofree char *script = g_strconcat("virtual " SCRIPT_OWN_RUN "\n", rules, NULL);

	if (*rules && !run_on_files(halfway_there, script, paths, NULL))
		return false;
	for (unsigned int i = 0; i < paths->len; i++) {
		const struct code *made = tree_code(halfway_there, paths->pdata[i]),
				  *meant = tree_code(fork, paths->pdata[i]);

		if (made && meant && !code_same_tokens(made, meant))
			return false;
	}
	return true;
}

/* With level 0 every change may become rules, with 1 only those inside an item, and with 2 none. */
static bool write_rules(struct writer *writer, struct patch *diff, struct tree *tree,
			struct tree *fork, int level)
{
	g_autoptr(GPtrArray) paths = tree_staged(fork);
	g_autoptr(Tree) trial = tree_fork(tree);

	g_string_truncate(writer->rules, 0);
	g_ptr_array_set_size(diff->files, 0);
	writer->count = writer->rest = 0;
	writer->cautious = level;
	for (unsigned int i = 0; i < paths->len; i++) {
		const char *path = paths->pdata[i];
		const struct code *files[] = { tree_code(tree, path), tree_code(fork, path) };
		bool by_rules = level < 2 && files[OLD] && files[NEW] && path_is_c(path);
		g_autofree char *rest =
			by_rules ? add_file_rules(writer, files) : g_strdup(tree_read(fork, path));

		writer->rest += !by_rules;
		patch_add_difference(diff, path, tree_read(tree, path), rest);
		tree_stage(trial, path, rest);
	}
	return writer->error || gives_the_port(writer->rules->str, trial, fork, paths);
}

static void append_diff(GString *out, const struct patch *diff)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_auto(GStrv) lines = NULL;

	patch_format(diff, text);
	if (!text->len)
		return;
	g_string_append(
		out,
		"//\n// rdma-backport applies this diff before the rules. spatch does not see it.\n");
	lines = g_strsplit(g_string_truncate(text, text->len - 1)->str, "\n", -1);
	for (char **line = lines; *line; line++)
		g_string_append_printf(out, SCRIPT_DIFF_MARK "%s\n", *line);
}

char *script_write(const struct patch *patch, const struct spellings *spellings, struct tree *tree,
		   struct tree *fork, int *rest, GError **err)
{
	g_autoptr(GString) rules = g_string_new(NULL), translation = g_string_new(NULL);
	g_autoptr(rb_patch) diff = patch_new("script");
	struct writer writer = { .rules = rules };
	GString *out;

	for (int level = 0; !write_rules(&writer, diff, tree, fork, level) && level < 2;)
		level++;
	if (writer.error) {
		g_propagate_error(err, writer.error);
		return NULL;
	}
	*rest = writer.rest;
	out = g_string_new(NULL);
	script_header(out, patch, tree, fork);
	append_diff(out, diff);
	spellings_print(spellings, "translate", translation);
	g_string_append(out, "\n" SPATCH_HEADERS_LINE "\n");
	if (strstr(rules->str, SCRIPT_OWN_RUN))
		g_string_append(out, "virtual " SCRIPT_OWN_RUN "\n");
	g_string_append_printf(out, "%s%s", translation->len ? "virtual translate\n" : "",
			       rules->str);
	if (translation->len)
		g_string_append_printf(
			out,
			"\n// With -D translate, these put upstream's code into this tree's spelling.%s",
			translation->str);
	return g_string_free(out, FALSE);
}

char *script_diff(const char *script)
{
	g_auto(GStrv) lines = g_strsplit(script, "\n", -1);
	GString *diff = g_string_new(NULL);

	/* An editor may have taken the space off an empty line. */
	for (char **line = lines; *line; line++)
		if (!strncmp(*line, SCRIPT_DIFF_MARK, strlen(SCRIPT_DIFF_MARK) - 1))
			g_string_append_printf(
				diff, "%s\n", *line + MIN(strlen(*line), strlen(SCRIPT_DIFF_MARK)));
	return g_string_free(diff, !diff->len);
}
