// SPDX-License-Identifier: GPL-2.0-only
/*
 * The property: a damaged patch is read as the change that it was, or refused.
 * Without arguments, the patches are seeded edits of sample.txt. With OLD NEW OTHER FOLDER...,
 * they are the real hunks between two kernel trees, also read against a third, and a table is
 * printed. DAMAGE=name picks one kind, and VERBOSE=1 shows each result that is not exact.
 */
#include <stdio.h>

#include "damage.h"
#include "mail/mend/repair.h"
#include "mail/scan.h"
#include "util/fs.h"
#include "util/run.h"

#define SEED 20240830
#define ROUNDS 25
#define REAL_MAX_LINES 60 /* stable takes 100 in a whole patch */

enum target {
	LACKS_FIX,
	HAS_FIX,
	DRIFTED,
	LACKS_FILE,
	TARGETS
};
enum outcome {
	EXACT,
	RESPACED,
	PRESENT,
	REFUSED,
	WRONG,
	OUTCOMES
};

static const char *const target_names[] = { "lacks the fix", "has the fix", "has drifted",
					    "lacks the file" };
static unsigned int tally[G_N_ELEMENTS(damages)][TARGETS][OUTCOMES];

static GPtrArray *scan(const char *text, bool exact)
{
	g_autoptr(GPtrArray) mails = g_ptr_array_new();

	g_ptr_array_add(mails, (char *)text);
	return mail_scan("test", mails, exact ? MAIL_EXACT : MAIL_ANY, NULL);
}

static char *change_of(const struct patch *patch, bool squeeze)
{
	const struct patch_file *file = patch->files->pdata[0];
	GString *change = g_string_new(patch_file_path(file));

	for (guint h = 0; h < file->hunks->len; h++) {
		const struct patch_hunk *hunk = file->hunks->pdata[h];

		for (guint i = 0; i < hunk->lines->len; i++) {
			const struct patch_line *line = hunk->lines->pdata[i];
			g_autofree char *text =
				squeeze ? text_squeeze(line->text) : g_strdup(line->text);

			if (line->op != ' ')
				g_string_append_printf(change, "\n%c%s", line->op, text);
		}
	}
	return g_string_free(change, FALSE);
}

static bool same_change(const struct patch *a, const struct patch *b, bool squeeze)
{
	g_autofree char *first = change_of(a, squeeze), *second = change_of(b, squeeze);

	return !strcmp(first, second);
}

static enum outcome judge(const struct patch *original, const GPtrArray *read, const char *tree,
			  const char *damaged)
{
	g_autoptr(GError) why = NULL;
	g_autoptr(rb_patch) mended = read ? patch_repair(read->pdata[0], tree, &why) : NULL;
	enum outcome outcome = !mended				    ? REFUSED :
			       !patch_is_certain(mended)	    ? PRESENT :
			       same_change(original, mended, false) ? EXACT :
			       same_change(original, mended, true)  ? RESPACED :
								      WRONG;

	if (outcome == WRONG || (outcome != EXACT && g_getenv("VERBOSE"))) {
		g_autoptr(GString) report = g_string_new("=== sent\n");

		patch_format(original, report);
		g_string_append_printf(report, "=== received\n%s\n=== read for %s\n", damaged,
				       tree);
		if (mended)
			patch_format(mended, report);
		fprintf(stderr, "%s=== outcome %d %s\n", report->str, outcome,
			why ? why->message : "");
	}
	return outcome;
}

static void try_all(const struct patch *original, const char *const trees[TARGETS])
{

	for (size_t d = 0; d < G_N_ELEMENTS(damages); d++) {
		g_autoptr(GString) text =
			g_string_new("From: A <a@example.org>\nSubject: A fix\n\nWhy.\n---\n");
		g_autoptr(GPtrArray) read = NULL;

		if (g_getenv("DAMAGE") && strcmp(g_getenv("DAMAGE"), damages[d].name) != 0)
			continue;
		patch_format(original, text);
		damages[d].inflict(text);
		read = scan(text->str, false);
		for (int t = 0; t < TARGETS; t++)
			tally[d][t][judge(original, read, trees[t], text->str)]++;
	}
}

/* The difference in one file, or NULL. */
static struct patch *diff_of(const char *old_tree, const char *new_tree, const char *path)
{
	g_autofree char *old = fs_join(old_tree, path), *new = fs_join(new_tree, path);
	auto_run run = { .env = run_git_env };
	g_autoptr(GPtrArray) patches = NULL;
	g_autofree char *text = NULL;
	const char *hunks;

	g_assert_true(run_wait(&run, ARGV("git", "diff", "--no-index", old, new), NULL));
	hunks = strstr(run.out->str, "\n@@ ");
	if (!hunks)
		return NULL;
	text = g_strdup_printf("--- a/%s\n+++ b/%s%s", path, path, hunks);
	patches = scan(text, true);
	g_assert_nonnull(patches);
	return patch_copy(patches->pdata[0]);
}

/* Takes out a few runs of lines. Two such copies differ as code does: real lines in real places. */
static void sample_write(const char *tree, char **lines, GRand *rand)
{
	g_autoptr(GString) text = g_string_new(NULL);
	int skip = 0;

	for (char **line = lines; *line; line++) {
		bool after_statement = line > lines && text_matches("^\t.*[;{]$", line[-1]);

		if (!skip && after_statement && !g_rand_int_range(rand, 0, 25))
			skip = g_rand_int_range(rand, 1, 3);
		if (!skip || !text_matches("^\t[^{}]*$|^$", *line)) {
			g_string_append_printf(text, "%s\n", *line);
			skip = 0;
		} else if (g_str_has_suffix(*line, ";")) {
			skip--;
		}
	}
	g_assert_true(fs_write(tree, "drivers/sample.c", text->str, -1, NULL));
}

static void test_seeded_edits(void)
{
	auto_tmpdir tmp = g_dir_make_tmp("damage-XXXXXX", NULL);
	g_autofree char *old = fs_join(tmp, "old"), *new = fs_join(tmp, "new");
	g_autofree char *other = fs_join(tmp, "other");
	g_autofree char *sample = fs_read("tests/mail", "sample.txt", NULL);
	g_autoptr(GRand) rand = g_rand_new_with_seed(SEED);
	g_auto(GStrv) lines = NULL;

	g_assert_nonnull(sample);
	lines = text_lines(sample);
	for (int round = 0; round < ROUNDS;) {
		g_autoptr(rb_patch) patch = NULL;

		sample_write(old, lines, rand);
		sample_write(new, lines, rand);
		sample_write(other, lines, rand);
		patch = diff_of(old, new, "drivers/sample.c");
		if (patch) {
			try_all(patch, ARGV(old, new, other, "tests/mail"));
			round++;
		}
	}
	for (size_t d = 0; d < G_N_ELEMENTS(damages); d++) {
		g_test_message("%s: %u exact, %u refused", damages[d].name,
			       tally[d][LACKS_FIX][EXACT], tally[d][LACKS_FIX][REFUSED]);
		for (int t = 0; t < TARGETS; t++) {
			g_assert_cmpuint(tally[d][t][WRONG], ==, 0);
			if (damages[d].lossless)
				g_assert_cmpuint(tally[d][t][EXACT], ==, ROUNDS);
		}
		g_assert_cmpuint(tally[d][LACKS_FIX][PRESENT], ==, 0);
		/* Refusing everything must not pass. On one line, "- a();" has two true readings. */
		g_assert_cmpuint(tally[d][LACKS_FIX][EXACT], >=,
				 damages[d].inflict == one_line ? ROUNDS / 2 : ROUNDS * 9 / 10);
	}
}

static void try_each_hunk(const struct patch *whole, const char *const trees[TARGETS])
{
	const struct patch_file *file = whole->files->pdata[0];

	/* Every fifth is plenty. */
	for (guint h = 0; h < file->hunks->len; h += 5) {
		g_autoptr(rb_patch) one = patch_copy(whole);
		GPtrArray *hunks = ((struct patch_file *)one->files->pdata[0])->hunks;

		g_ptr_array_set_size(hunks, h + 1);
		g_ptr_array_remove_range(hunks, 0, h);
		if (((struct patch_hunk *)hunks->pdata[0])->lines->len <= REAL_MAX_LINES)
			try_all(one, trees);
	}
}

static int survey(const char *old, const char *new, const char *other, char **folders)
{
	unsigned int wrong = 0;

	for (; *folders; folders++) {
		g_autofree char *dir = fs_join(old, *folders);
		g_autoptr(GPtrArray) files = fs_list(dir);

		for (guint i = 0; i < files->len; i++) {
			g_autofree char *path = fs_join(*folders, files->pdata[i]);
			g_autoptr(rb_patch) patch = diff_of(old, new, path);

			if (patch)
				try_each_hunk(patch, ARGV(old, new, other, "tests/mail"));
		}
	}
	printf("%-18s %-15s %6s %9s %8s %8s %6s\n", "damage", "tree", "exact", "respaced",
	       "present", "refused", "wrong");
	for (size_t d = 0; d < G_N_ELEMENTS(damages); d++) {
		for (int t = 0; t < TARGETS; t++) {
			const unsigned int *n = tally[d][t];

			printf("%-18s %-15s %6u %9u %8u %8u %6u\n", damages[d].name,
			       target_names[t], n[EXACT], n[RESPACED], n[PRESENT], n[REFUSED],
			       n[WRONG]);
			wrong += n[WRONG] + (t != LACKS_FIX ? 0 : n[PRESENT]);
		}
	}
	return wrong > 0;
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	if (argc > 4)
		return survey(argv[1], argv[2], argv[3], argv + 4);
	g_test_add_func("/mail/damage/seeded-edits", test_seeded_edits);
	return g_test_run();
}
