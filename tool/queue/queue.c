// SPDX-License-Identifier: GPL-2.0-only
#include "queue/queue.h"

#include <string.h>

#include "mail/path.h"
#include "mail/repair.h"
#include "mail/text.h"
#include "queue/fix.h"
#include "util/fs.h"
#include "util/run.h"

const char *queue_verdict_name(enum queue_verdict verdict)
{
	static const char *const names[] = { "present", "not affected", "applied", "regenerated",
					     "unavailable" };

	return names[verdict];
}

static void result_free(gpointer data)
{
	struct queue_result *result = data;

	g_free(result->id);
	g_free(result->title);
	g_free(result->evidence);
	g_free(result);
}

static bool conclude(struct queue_result *result, enum queue_verdict verdict, const char *evidence)
{
	result->verdict = verdict;
	result->evidence = g_strdup(evidence);
	return true;
}

static guint count(const GPtrArray *patterns, const char *code)
{
	guint found = 0;

	for (guint i = 0; i < patterns->len; i++)
		found += g_regex_match(patterns->pdata[i], code, 0, NULL);
	return found;
}

static bool semantic_apply(const struct queue_job *job, const struct fix *fix,
			   struct queue_result *result, GError **err)
{
	g_autofree char *text = fs_read(job->tree, fix->paths->pdata[0], NULL);
	g_autoptr(GString) code = g_string_new(text);

	text_replace(code, "/\\*(?s:.*?)\\*/|\\s+", "");
	if (count(fix->affects, code->str) < fix->affects->len)
		return conclude(result, QUEUE_NOT_AFFECTED, "The faulty code is not there.");
	if (count(fix->present, code->str) == fix->present->len && !count(fix->faulty, code->str))
		return conclude(result, QUEUE_PRESENT, "The fixed code is there.");
	return fail(err, RB_ERROR_REFUSED, "the source lacks it.");
}

static bool plain_apply(const struct queue_job *job, const struct fix *fix,
			struct queue_result *result, GError **err)
{
	g_autoptr(rb_patch) patch = patch_repair(fix->patch, job->tree, err);
	g_autoptr(GString) diff = g_string_new(NULL);
	auto_run run = { .dir = job->tree, .env = ARGV("GIT_DIR=/nonexistent"), .input = diff };

	if (!patch)
		return false;
	patch_format(patch, diff);
	if (run_ok(&run, ARGV("git", "apply", "--check", "-R"), NULL))
		return conclude(result, QUEUE_PRESENT, "It applies in reverse.");
	if (run_ok(&run, ARGV("git", "apply"), NULL))
		return conclude(result, QUEUE_APPLIED, "It applies as it is.");
	return fail(err, RB_ERROR_REFUSED, "it does not apply.");
}

GPtrArray *queue_apply(const struct queue_job *job, GError **err)
{
	g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func(result_free);
	g_autoptr(GPtrArray) fixes = fix_array_new();

	for (const char *const *folder = job->folders; *folder; folder++)
		if (!fix_read_folder(fixes, *folder, err))
			return NULL;
	for (guint i = 0; i < fixes->len; i++) {
		const struct fix *fix = fixes->pdata[i];
		g_autofree char *path = fs_join(job->tree, fix->paths->pdata[0]);
		g_autofree char *dir = g_path_get_dirname(path);
		struct queue_result *result;

		if (!g_file_test(dir, G_FILE_TEST_IS_DIR))
			continue;
		result = g_new0(struct queue_result, 1);
		result->id = g_strdup(fix->id);
		result->title = g_strdup(fix->title);
		g_ptr_array_add(results, result);
		if (!(fix->patch ? plain_apply : semantic_apply)(job, fix, result, err)) {
			g_prefix_error(err, "the fix %s (\"%s\") is refused: ", fix->id,
				       fix->title);
			return NULL;
		}
	}
	return g_steal_pointer(&results);
}
