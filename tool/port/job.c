// SPDX-License-Identifier: GPL-2.0-only
#include "port/job.h"

#include <string.h>

#include "kernel/source.h"
#include "mail/mend/repair.h"
#include "port/compile.h"
#include "port/names.h"
#include "port/result.h"
#include "util/fs.h"

static void outcome_free(gpointer data)
{
	struct outcome *outcome = data;

	patch_free(outcome->patch);
	port_result_free(outcome->result);
	g_ptr_array_unref(outcome->compiled);
	g_ptr_array_unref(outcome->warnings);
	g_free(outcome->error);
	g_free(outcome->diff);
	g_free(outcome->mail);
	g_free(outcome->cocci_path);
	g_free(outcome);
}

struct target *target_new(const char *dir)
{
	struct target *target = g_new0(struct target, 1);

	target->dir = g_strdup(dir);
	target->outcomes = g_ptr_array_new_with_free_func(outcome_free);
	return target;
}

void target_free(gpointer data)
{
	struct target *target = data;

	tree_free(target->tree);
	g_ptr_array_unref(target->outcomes);
	g_free(target->dir);
	g_free(target->kdir);
	g_free(target);
}

/* Unpacking an archive takes long, so it waits until a fix is refused without it. */
static bool open_reference(struct job *job, GError **err)
{
	g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *makefile = fs_join(job->reference, "Makefile");
	bool is_bare = job->history && !job->options.history_rev &&
		       !g_file_test(makefile, G_FILE_TEST_EXISTS);
	g_autofree char *spec = g_strconcat(job->reference, is_bare ? "@HEAD" : NULL, NULL);

	say(paths, "include");
	for (unsigned int p = 0; p < job->patches->len; p++) {
		const struct patch *patch = job->patches->pdata[p];

		for (unsigned int f = 0; f < patch->files->len; f++) {
			g_autofree char *folder =
				driver_folder(patch_file_path(patch->files->pdata[f]));

			if (*folder && !g_str_has_prefix(folder, "include"))
				say(paths, "%s", folder);
		}
	}
	g_ptr_array_add(paths, NULL);
	if (!is_bare && g_file_test(spec, G_FILE_TEST_IS_DIR))
		job->options.reference = tree_open(spec, err);
	else if ((job->source = source_open(spec, (const char *const *)paths->pdata, err)))
		job->options.reference = tree_open(job->source->dir, err);
	return job->options.reference;
}

static bool reference_may_help(const struct job *job, const struct port_result *result)
{
	return job->reference && !job->options.reference &&
	       (result->verdict == VERDICT_REFUSED || result->verdict == VERDICT_NOT_AFFECTED);
}

static struct port_result *judge(struct job *job, struct target *target, const struct patch *patch,
				 GError **err)
{
	g_autoptr(PortResult) result = port_patch(target->tree, patch, &job->options, err);

	if (!result || !reference_may_help(job, result))
		return g_steal_pointer(&result);
	return open_reference(job, err) ? port_patch(target->tree, patch, &job->options, err) :
					  NULL;
}

static void note_dependencies(const struct outcome *outcome)
{
	const GPtrArray *dependencies = outcome->patch->dependencies;

	for (unsigned int i = 0; dependencies && i < dependencies->len; i++)
		say(outcome->result->evidence, "The notice names a possible dependency: %s.",
		    (char *)dependencies->pdata[i]);
}

static bool port_one(struct job *job, struct target *target, const struct patch *patch,
		     struct outcome *outcome, GError **err)
{
	outcome->patch = patch_repair(patch, target->dir, err);
	if (!outcome->patch || !(outcome->result = judge(job, target, outcome->patch, err)))
		return false;
	if (port_result_is_port(outcome->result) && target->kdir &&
	    !port_compile(outcome->result, target->tree, target->kdir, outcome->compiled, err))
		return false;
	if (outcome->result->verdict == VERDICT_REFUSED)
		note_dependencies(outcome);
	if (!port_result_is_port(outcome->result))
		return true;
	if (outcome->compiled->len)
		say(outcome->result->evidence,
		    "Compiled %u touched object%s against %s: no new errors or warnings.",
		    outcome->compiled->len, outcome->compiled->len > 1 ? "s" : "", target->kdir);
	else
		say(outcome->result->evidence, "Nothing was compiled: %s.",
		    target->kdir ? "it touches no object" : "there is no --kdir");
	port_result_stage(outcome->result, target->tree);
	outcome->diff = port_result_diff(outcome->result, err);
	return outcome->diff;
}

static void record_failure(struct outcome *outcome, const struct patch *patch, const GError *why)
{
	outcome->patch = outcome->patch ?: patch_copy(patch);
	g_clear_pointer(&outcome->result, port_result_free);
	if (!g_error_matches(why, RB_ERROR, RB_ERROR_REFUSED)) {
		outcome->error = g_strdup(why->message);
		return;
	}
	outcome->result = port_result_new();
	port_result_conclude(outcome->result, VERDICT_REFUSED, "%s", why->message);
}

static int status_of(const struct outcome *outcome)
{
	static const int statuses[] = {
		[VERDICT_REFUSED] = 1, [VERDICT_PRESENT] = 3,	  [VERDICT_NOT_AFFECTED] = 4,
		[VERDICT_APPLIED] = 0, [VERDICT_REGENERATED] = 0,
	};

	return outcome->result ? statuses[outcome->result->verdict] : EXIT_USAGE;
}

static int graver(int a, int b)
{
	static const char order[] = "21034";

	return strchr(order, '0' + a) < strchr(order, '0' + b) ? a : b;
}

void job_run(struct job *job)
{
	job->status = 4;
	for (unsigned int t = 0; t < job->targets->len; t++) {
		struct target *target = job->targets->pdata[t];
		const char *headers[] = { target->kdir, NULL };

		job->options.headers = headers;
		for (unsigned int p = 0; p < job->patches->len; p++) {
			struct outcome *outcome = g_new0(struct outcome, 1);
			g_autoptr(GError) why = NULL;

			outcome->compiled = g_ptr_array_new_with_free_func(g_free);
			outcome->warnings = g_ptr_array_new_with_free_func(g_free);
			g_ptr_array_add(target->outcomes, outcome);
			if (!port_one(job, target, job->patches->pdata[p], outcome, &why))
				record_failure(outcome, job->patches->pdata[p], why);
			job->status = graver(job->status, status_of(outcome));
		}
		job->options.headers = NULL;
		tree_forget(target->tree);
	}
}
