// SPDX-License-Identifier: GPL-2.0-only
#include "port/result.h"

#include <string.h>

#include "util/fs.h"
#include "util/run.h"

const char *verdict_name(enum verdict verdict)
{
	static const char *const names[] = {
		[VERDICT_REFUSED] = "refused",		 [VERDICT_PRESENT] = "present",
		[VERDICT_NOT_AFFECTED] = "not affected", [VERDICT_APPLIED] = "applied",
		[VERDICT_REGENERATED] = "regenerated",
	};

	return names[verdict];
}

static void change_free(gpointer data)
{
	struct port_change *change = data;

	g_free(change->path);
	g_free(change->before);
	g_free(change->after);
	g_free(change);
}

static void need_free(gpointer data)
{
	struct port_need *need = data;

	g_free(need->name);
	g_free(need->why);
	g_free(need->commit);
	g_free(need->carried_to);
	g_free(need);
}

static void reject_free(gpointer data)
{
	struct port_reject *reject = data;

	g_free(reject->path);
	g_free(reject->why);
	g_free(reject->hunk);
	g_free(reject->near_path);
	g_free(reject->near_text);
	g_free(reject);
}

struct port_result *port_result_new(void)
{
	struct port_result *result = g_new0(struct port_result, 1);

	result->verdict = VERDICT_REFUSED;
	result->evidence = g_ptr_array_new_with_free_func(g_free);
	result->notes = g_ptr_array_new_with_free_func(g_free);
	result->changes = g_ptr_array_new_with_free_func(change_free);
	result->needs = g_ptr_array_new_with_free_func(need_free);
	result->rejects = g_ptr_array_new_with_free_func(reject_free);
	return result;
}

void port_result_free(struct port_result *result)
{
	if (!result)
		return;
	g_ptr_array_unref(result->evidence);
	g_ptr_array_unref(result->notes);
	g_ptr_array_unref(result->changes);
	g_ptr_array_unref(result->needs);
	g_ptr_array_unref(result->rejects);
	g_free(result->cocci);
	g_free(result);
}

void say(GPtrArray *sentences, const char *format, ...)
{
	g_autofree char *sentence = NULL;
	va_list args;

	va_start(args, format);
	sentence = g_strdup_vprintf(format, args);
	va_end(args);
	if (!g_ptr_array_find_with_equal_func(sentences, sentence, g_str_equal, NULL))
		g_ptr_array_add(sentences, g_steal_pointer(&sentence));
}

bool port_result_is_port(const struct port_result *result)
{
	return result->verdict == VERDICT_APPLIED || result->verdict == VERDICT_REGENERATED;
}

void port_result_conclude(struct port_result *result, enum verdict verdict, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	g_ptr_array_insert(result->evidence, 0, g_strdup_vprintf(format, args));
	va_end(args);
	result->verdict = verdict;
	result->concluded = true;
	if (port_result_is_port(result))
		return;
	g_ptr_array_set_size(result->changes, 0);
	g_ptr_array_set_size(result->notes, 0);
}

void port_result_set_changes(struct port_result *result, struct tree *tree, struct tree *fork)
{
	g_autoptr(GPtrArray) paths = tree_staged(fork);

	g_ptr_array_set_size(result->changes, 0);
	for (unsigned int i = 0; i < paths->len; i++) {
		const char *path = paths->pdata[i];
		struct port_change *change;

		if (!g_strcmp0(tree_read(tree, path), tree_read(fork, path)))
			continue;
		change = g_new(struct port_change, 1);
		change->path = g_strdup(path);
		change->before = g_strdup(tree_read(tree, path));
		change->after = g_strdup(tree_read(fork, path));
		g_ptr_array_add(result->changes, change);
	}
}

void port_result_stage(const struct port_result *result, struct tree *tree)
{
	for (unsigned int i = 0; i < result->changes->len; i++) {
		const struct port_change *change = result->changes->pdata[i];

		tree_stage(tree, change->path, change->after);
	}
}

static bool write_side(const char *dir, const struct port_result *result, bool after, GError **err)
{
	for (unsigned int i = 0; i < result->changes->len; i++) {
		const struct port_change *change = result->changes->pdata[i];
		const char *text = after ? change->after : change->before;
		g_autofree char *path = fs_join(dir, change->path);

		if (!text)
			fs_remove(path);
		else if (!fs_write(dir, change->path, text, -1, err))
			return false;
	}
	return true;
}

/* A scratch repository gives the headers that git am expects, and C's own hunk headings. */
char *port_result_diff(const struct port_result *result, GError **err)
{
	auto_tmpdir tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	auto_run run = { .dir = tmp, .env = run_git_env };

	if (tmp && run_ok(&run, ARGV("git", "init", "-q", "--template="), err) &&
	    fs_write(tmp, ".git/info/attributes", "*.[ch] diff=cpp\n* -text\n", -1, err) &&
	    write_side(tmp, result, false, err) &&
	    run_ok(&run, ARGV("git", "add", "-Af", "."), err) &&
	    write_side(tmp, result, true, err) &&
	    run_ok(&run, ARGV("git", "add", "-Nf", "--ignore-removal", "."), err) &&
	    run_ok(&run, ARGV("git", "diff", "--no-renames", "--abbrev=12"), err))
		return g_strdup(run.out->str);
	return NULL;
}
