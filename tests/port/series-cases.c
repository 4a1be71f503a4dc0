// SPDX-License-Identifier: GPL-2.0-only
/*
 * series-cases STRIDE TREE...: scores the engine on cases made from the differences between
 * kernel series, oldest first.
 *
 * One block of the diff between two series is the fix. It is written as the same or a later series
 * has it, so every other difference is drift, and the right result is known: the older file with
 * that block alone. Every STRIDEth case that git apply would fail on is run three ways.
 */
#include <stdio.h>
#include <stdlib.h>

#include "mail/patch.h"
#include "c/driver.h"
#include "port/engine.h"
#include "util/fs.h"
#include "util/run.h"

#define CONTEXT 3
#define BLOCK_MAX 30

enum kind {
	TO_PORT,
	ALREADY_IN,
	FUNCTION_GONE,
	KINDS
};
enum grade {
	RIGHT,
	WRONG,
	ADAPTED, /* so the block alone is not the right result */
	LACKS_NAMES,
	REFUSED,
	GRADES
};

static int counts[KINDS][GRADES], by_spatch, by_merge, seen, stride;

struct block {
	const char *path, *function;
	const struct code *old, *new;
	int first[2], end[2]; /* rows of the old and the new file */
};

static char *replace_rows(const struct code *code, int first, int end, const char *text)
{
	g_autofree char *head = code_rows(code, 0, first);
	g_autofree char *tail = code_rows(code, end, code->n_rows);

	return g_strconcat(head, text, tail, NULL);
}

static void add_rows(struct patch_hunk *hunk, char op, const struct code *code, int first, int end)
{
	for (int r = MAX(first, 0); r < MIN(end, code->n_rows); r++) {
		g_autofree char *text = g_strndup(code->rows[r].text, code->rows[r].len);

		patch_add_line(hunk, op, text);
	}
}

/* The fix as git would show it, had it been made where the block starts at this row. */
static struct patch *make_fix(const struct block *block, const struct code *later, int at)
{
	struct patch *patch = patch_new(block->path);
	int end = at + block->end[1] - block->first[1], above = MAX(at - CONTEXT - 1, 0);
	g_autofree char *heading = NULL;
	struct patch_hunk *hunk;

	while (above && (!g_ascii_isalpha(*later->rows[above].text) ||
			 later->rows[above].text[later->rows[above].len - 1] == ':'))
		above--;
	heading = g_strndup(later->rows[above].text, MIN(later->rows[above].len, 80));
	hunk = patch_add_hunk(patch_add_file(patch, block->path, block->path), at - CONTEXT + 1,
			      at - CONTEXT + 1, heading);
	add_rows(hunk, ' ', later, at - CONTEXT, at);
	add_rows(hunk, '-', block->old, block->first[0], block->end[0]);
	add_rows(hunk, '+', later, at, end);
	add_rows(hunk, ' ', later, end, end + CONTEXT);
	return patch;
}

static enum grade grade(enum kind kind, const struct port_result *result, const char *expected)
{
	g_autoptr(Code) want = code_parse(expected, true, NULL);
	g_autoptr(Code) got = NULL;

	if (result->verdict == VERDICT_REFUSED)
		return result->needs->len ? LACKS_NAMES : REFUSED;
	if (kind == ALREADY_IN)
		return result->verdict == VERDICT_PRESENT ? RIGHT : WRONG;
	if (kind == FUNCTION_GONE)
		return result->verdict == VERDICT_NOT_AFFECTED ? RIGHT : WRONG;
	for (unsigned int i = 0; i < result->evidence->len; i++)
		if (strstr(result->evidence->pdata[i], ", respelled by spatch"))
			return ADAPTED;
	if (result->changes->len != 1)
		return WRONG;
	got = code_parse(((struct port_change *)result->changes->pdata[0])->after, true, NULL);
	return code_same_tokens(want, got) ? RIGHT : WRONG;
}

static void run_case(enum kind kind, struct tree *tree, const struct patch *fix, const char *text,
		     const char *expected)
{
	g_autoptr(Tree) fork = tree_fork(tree);
	g_autoptr(GString) shown = g_string_new(NULL);
	g_autoptr(PortResult) result = NULL;
	g_autoptr(GError) err = NULL;
	enum grade got;

	tree_stage(fork, fix->origin, text);
	result = port_patch(fork, fix, NULL, &err);
	if (!result)
		g_error("%s", err->message);
	got = grade(kind, result, expected);
	counts[kind][got]++;
	for (unsigned int i = 0; i < result->evidence->len; i++) {
		by_spatch += !!strstr(result->evidence->pdata[i], ", respelled by spatch");
		by_merge += !!strstr(result->evidence->pdata[i], ", merged by ");
	}
	if (got != WRONG && !g_getenv("V"))
		return;
	patch_format(fix, shown);
	fprintf(stderr, "== %s, kind %d, in %s: %s\n%s", got == WRONG ? "WRONG" : "case", kind,
		tree_dir(tree), verdict_name(result->verdict), shown->str);
	for (unsigned int i = 0; i < result->evidence->len; i++)
		fprintf(stderr, "# %s\n", (char *)result->evidence->pdata[i]);
	for (unsigned int i = 0; i < result->rejects->len; i++)
		fprintf(stderr, "# %s\n", ((struct port_reject *)result->rejects->pdata[i])->why);
}

static bool same_rows(const struct code *a, int i, const struct code *b, int j, int count)
{
	g_autofree char *ours = code_rows(a, MAX(i, 0), i + count);
	g_autofree char *theirs = code_rows(b, MAX(j, 0), j + count);

	return !strcmp(ours, theirs);
}

/* The one row of the same function where a later series has the block's new lines, or -1. */
static int find_later(const struct block *block, const struct code *later)
{
	const struct item *item = later ? code_item(later, block->function) : NULL;
	int count = block->end[1] - block->first[1], found = -1;

	if (later == block->new)
		return block->first[1];
	for (int u = item && count ? item->unit : 0; item && count && u < item->end; u++) {
		for (int r = later->statements.at[u].first; r < later->statements.at[u].end; r++) {
			if (!same_rows(later, r, block->new, block->first[1], count))
				continue;
			if (found >= 0)
				return -1;
			found = r;
		}
	}
	return found;
}

static void run_block(struct tree *tree, const struct block *block, const struct code *later)
{
	int at = find_later(block, later), end = at + block->end[1] - block->first[1];
	const struct item *item = code_item(block->old, block->function);
	g_autofree char *added = NULL;
	g_autofree char *fixed = NULL;
	g_autofree char *gone = NULL;
	g_autoptr(rb_patch) fix = NULL;

	if (at < CONTEXT ||
	    (same_rows(later, at - CONTEXT, block->old, block->first[0] - CONTEXT, CONTEXT) &&
	     same_rows(later, end, block->old, block->end[0], CONTEXT)) ||
	    seen++ % stride)
		return;
	/* Lines that only moved into the context: the older file reads as the fix leaves it. */
	for (int r = at - CONTEXT; r < at && block->first[0] < block->end[0]; r++)
		if (later->rows[r].key &&
		    later->rows[r].key == block->old->rows[block->first[0]].key)
			return;
	added = code_rows(later, at, end);
	fixed = replace_rows(block->old, block->first[0], block->end[0], added);
	gone = replace_rows(block->old, block->old->statements.at[item->unit].first,
			    block->old->statements.at[item->end - 1].end, "");
	fix = make_fix(block, later, at);
	run_case(TO_PORT, tree, fix, block->old->text, fixed);
	run_case(ALREADY_IN, tree, fix, fixed, fixed);
	run_case(FUNCTION_GONE, tree, fix, gone, gone);
}

static const char *function_at(const struct code *code, int first, int end)
{
	int item = first > 0 && end < code->n_rows ? code->rows[first - 1].item : -1;

	return item >= 0 && code->rows[end].item == item &&
			       code->items[item].kind == ITEM_FUNCTION ?
		       code->items[item].name :
		       NULL;
}

/* It must change code inside one function, and leave the brackets even. */
static bool is_usable(struct block *block)
{
	const struct code *codes[] = { block->old, block->new };
	guint64 keys[2] = { 0, 0 };
	int depth = 0;

	block->function = function_at(block->old, block->first[0], block->end[0]);
	if (!block->function ||
	    block->function != function_at(block->new, block->first[1], block->end[1]))
		return false;
	for (int side = 0; side < 2; side++) {
		if (block->end[side] - block->first[side] > BLOCK_MAX)
			return false;
		for (int i = 0; i < codes[side]->n_tokens; i++) {
			if (codes[side]->tokens[i].row < block->first[side] ||
			    codes[side]->tokens[i].row >= block->end[side])
				continue;
			depth += (side ? 1 : -1) * (token_in(codes[side], i, "{ ( ") -
						    token_in(codes[side], i, "} ) "));
			keys[side] = key_mix(keys[side], (guintptr)codes[side]->tokens[i].text);
		}
	}
	return !depth && keys[0] != keys[1];
}

static void read_range(char **at, int *first, int *end)
{
	int start = strtol(*at + strcspn(*at, "-+") + 1, at, 10);
	int count = **at == ',' ? strtol(*at + 1, at, 10) : 1;

	*first = count ? start - 1 : start;
	*end = *first + count;
}

static void run_file(struct tree **trees, int count, const char *path)
{
	struct block block = { .path = path,
			       .old = tree_code(trees[0], path),
			       .new = tree_code(trees[1], path) };
	g_autofree char *old = fs_join(tree_dir(trees[0]), path);
	g_autofree char *new = fs_join(tree_dir(trees[1]), path);
	auto_run diff = { .env = run_git_env };

	if (!block.new || !g_str_has_suffix(path, ".c") ||
	    !run_wait(&diff, ARGV("git", "diff", "--no-index", "--patience", "-U0", old, new),
		      NULL))
		return;
	for (char *at = diff.out->str; (at = strstr(at, "\n@@ "));) {
		read_range(&at, &block.first[0], &block.end[0]);
		read_range(&at, &block.first[1], &block.end[1]);
		for (int later = 1; later < count && is_usable(&block); later++)
			run_block(trees[0], &block, tree_code(trees[later], path));
	}
}

int main(int argc, char **argv)
{
	static const char *const kinds[] = { "to be ported", "already in", "function gone" };
	static const char *const drivers[] = { "drivers/infiniband/hw/mana/",
					       "drivers/infiniband/hw/mlx4/",
					       "drivers/infiniband/hw/mlx5/" };
	g_autoptr(GPtrArray) trees = g_ptr_array_new_with_free_func((GDestroyNotify)tree_free);
	int wrong = 0;

	for (int i = 2; i < argc && g_file_test(argv[i], G_FILE_TEST_IS_DIR); i++)
		g_ptr_array_add(trees, tree_open(argv[i], NULL));
	stride = argc > 3 && (int)trees->len == argc - 2 ? strtol(argv[1], NULL, 10) : 0;
	if (stride < 1) {
		fputs("Usage: series-cases STRIDE OLDER_TREE NEWER_TREE...\n", stderr);
		return 2;
	}
	for (unsigned int t = 0; t + 1 < trees->len; t++) {
		for (size_t d = 0; d < G_N_ELEMENTS(drivers); d++) {
			g_autoptr(GPtrArray) files =
				driver_files(trees->pdata[t], drivers[d], true);

			for (unsigned int f = 0; f < files->len; f++)
				run_file((struct tree **)trees->pdata + t, trees->len - t,
					 files->pdata[f]);
		}
		g_ptr_array_foreach(trees, (GFunc)(void (*)(void))tree_forget, NULL);
	}
	puts("| Case | Right | Wrong | Adapted, not graded | Refused: needs other changes | Refused: no certain answer |\n|---|---|---|---|---|---|");
	for (int k = 0; k < KINDS; k++) {
		printf("| %s | %d | %d | %d | %d | %d |\n", kinds[k], counts[k][RIGHT],
		       counts[k][WRONG], counts[k][ADAPTED], counts[k][LACKS_NAMES],
		       counts[k][REFUSED]);
		wrong += counts[k][WRONG];
	}
	printf("\nOf %d cases, 1 in %d. Edits by spatch: %d, by merge: %d.\n", seen, stride,
	       by_spatch, by_merge);
	return wrong || !counts[TO_PORT][RIGHT];
}
