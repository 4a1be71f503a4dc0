// SPDX-License-Identifier: GPL-2.0-only
#include "port/job.h"

#include <string.h>

#include "c/driver.h"
#include "check/compile.h"
#include "kernel/headers.h"
#include "mail/mend/repair.h"
#include "port/result.h"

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

static void choose_reference_paths(const struct job *job)
{
	GPtrArray *paths = job->options.reference->paths;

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
}

/* A build folder that was only found may be of no use, and that is no fault of the fix. */
static bool compile(struct outcome *outcome, const struct target *target, const char *kdir,
		    GError **err)
{
	g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
	struct compilation compilation = { COMPILE_CLEAN, outcome->compiled, messages };
	struct port_result *result = outcome->result;
	g_autoptr(Tree) fork = tree_fork(target->tree);
	GPtrArray *sources = outcome->compiled;
	bool ran;

	port_result_stage(result, fork);
	ran = kdir &&
	      compile_changes(&compilation, target->tree, fork, kdir, target->kdir ? err : NULL);
	if (!ran && target->kdir)
		return false;
	if (!ran || (compilation.outcome == COMPILE_BROKEN && !target->kdir)) {
		g_ptr_array_set_size(sources, 0);
		if (kdir)
			say(result->evidence,
			    "Nothing was compiled: the code does not build against %s even without the fix.",
			    kdir);
		else
			say(result->evidence,
			    "Nothing was compiled: the tree is not configured, its headers are not installed, and there is no --kdir.");
		return true;
	}
	for (unsigned int i = 0; i < messages->len; i++)
		say(result->evidence, "%s", (char *)messages->pdata[i]);
	if (compilation.outcome == COMPILE_BROKEN)
		port_result_conclude(
			result, VERDICT_REFUSED,
			"%s does not compile against %s even without the fix. Is that this tree's build, with the driver's options on?",
			(char *)sources->pdata[sources->len - 1], kdir);
	else if (compilation.outcome == COMPILE_FAULTY)
		port_result_conclude(result, VERDICT_REFUSED,
				     "With the fix, %s has new errors or warnings.",
				     (char *)sources->pdata[sources->len - 1]);
	else if (sources->len)
		say(result->evidence,
		    "Compiled %u touched object%s against %s: no new errors or warnings.",
		    sources->len, sources->len > 1 ? "s" : "", kdir);
	else
		say(result->evidence, "Nothing was compiled: it touches no object.");
	return true;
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
	if (outcome->patch)
		outcome->result = port_patch(target->tree, outcome->patch, &job->options, err);
	if (!outcome->result || (port_result_is_port(outcome->result) &&
				 !compile(outcome, target, *job->options.headers, err)))
		return false;
	if (outcome->result->verdict == VERDICT_REFUSED)
		note_dependencies(outcome);
	if (!port_result_is_port(outcome->result))
		return true;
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
	if (job->options.reference)
		choose_reference_paths(job);
	for (unsigned int t = 0; t < job->targets->len; t++) {
		struct target *target = job->targets->pdata[t];
		g_autofree char *kdir = g_strdup(target->kdir) ?: headers_for(target->tree);
		const char *headers[] = { kdir, NULL };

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
