// SPDX-License-Identifier: GPL-2.0-only
#include "kernel/history.h"

#include <string.h>

#include "util/run.h"

#define HISTORY_CPU_S 60
#define ID_DIGITS_MIN 7

static char *ask(const struct history *history, const char *const *argv)
{
	auto_run run = { .dir = history->dir, .env = run_git_user_env, .cpu_s = HISTORY_CPU_S };

	if (!history->dir || !run_ok(&run, argv, NULL) || strlen(run.out->str) != run.out->len)
		return NULL;
	return g_strdup(run.out->str);
}

static bool is_id(const char *id)
{
	return id && strlen(id) >= ID_DIGITS_MIN && !id[strspn(id, "0123456789abcdef")];
}

static const char *rev_of(const struct history *history)
{
	return history->rev ?: "HEAD";
}

char *history_blob(const struct history *history, const char *id)
{
	return is_id(id) ? ask(history, ARGV("git", "cat-file", "blob", id)) : NULL;
}

/* The ways in which stable trees, distributions and cherry-pick say where a commit is from. */
static bool names_upstream(const char *message, const char *id)
{
	g_autofree char *pattern = g_strdup_printf(
		"^\\s*(\\[ *upstream commit|commit|\\((cherry.picked|backported) from commit) %.12s[0-9a-f]*( upstream\\.?| *\\]| .*\\)|\\))?\\s*$",
		id);

	return g_regex_match_simple(pattern, message,
				    G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0);
}

/* The commits that mention the id or the title, the newest first: id, title and message. */
static char **candidates(const struct history *history, const char *id, const char *title)
{
	g_autoptr(GPtrArray) argv = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *log = NULL;

	for (const char *const *word =
		     ARGV("git", "log", "-F", "--no-show-signature", "--format=%H%n%s%n%b%x01");
	     *word; word++)
		g_ptr_array_add(argv, g_strdup(*word));
	if (id)
		g_ptr_array_add(argv, g_strdup_printf("--grep=%.12s", id));
	if (title)
		g_ptr_array_add(argv, g_strdup_printf("--grep=%s", title));
	g_ptr_array_add(argv, g_strdup(rev_of(history)));
	g_ptr_array_add(argv, g_strdup("--"));
	g_ptr_array_add(argv, NULL);
	log = id || title ? ask(history, (const char *const *)argv->pdata) : NULL;
	return g_strsplit(log ?: "", "\x01\n", -1);
}

char *history_find(const struct history *history, const char *id, const char *title)
{
	g_autofree char *revert = title ? g_strdup_printf("Revert \"%s\"", title) : NULL;
	g_autofree char *ancestor = NULL;
	g_autofree char *commit = NULL;
	g_auto(GStrv) found = NULL;

	id = is_id(id) ? id : NULL;
	title = title && *title ? title : NULL;
	found = candidates(history, id, title);
	for (char **entry = found; *entry && **entry; entry++) {
		g_auto(GStrv) parts = g_strsplit(*entry, "\n", 3);

		if (g_strv_length(parts) < 3)
			continue;
		if (!g_strcmp0(parts[1], revert))
			return NULL;
		if (!g_strcmp0(parts[1], title) || (id && names_upstream(parts[2], id)))
			return g_strdup(parts[0]);
	}
	if (!id)
		return NULL;
	commit = g_strconcat(id, "^{commit}", NULL);
	ancestor =
		ask(history, ARGV("git", "merge-base", "--is-ancestor", commit, rev_of(history)));
	return ancestor ? g_strdup(id) : NULL;
}

char *history_diff(const struct history *history, const char *id)
{
	g_autofree char *parent = is_id(id) ? g_strconcat(id, "^", NULL) : NULL;

	return parent ? ask(history, ARGV("git", "diff-tree", "-p", "-M", "-U0", parent, id)) :
			NULL;
}

/* The oldest commit that changed how often the file has the name. A root commit only imported it. */
char *history_origin(const struct history *history, const char *path, const char *name)
{
	g_autofree char *pickaxe = g_strdup_printf("-S[^A-Za-z0-9_]%s[^A-Za-z0-9_]", name);
	g_autofree char *log =
		ask(history, ARGV("git", "log", "--abbrev=12", "--format=%p\t%h (\"%s\")",
				  "--no-show-signature", "--follow", "--pickaxe-regex", pickaxe,
				  rev_of(history), "--", path));
	const char *oldest = log ? strrchr(g_strchomp(log), '\n') : NULL;

	oldest = oldest ? oldest + 1 : log;
	return oldest && *oldest != '\t' && strchr(oldest, '\t') ?
		       g_strdup(strchr(oldest, '\t') + 1) :
		       NULL;
}

bool history_has_path(const struct history *history, const char *path)
{
	g_autofree char *object = g_strconcat(rev_of(history), ":", path, NULL);
	g_autofree char *answer = ask(history, ARGV("git", "cat-file", "-e", object));

	return answer;
}
