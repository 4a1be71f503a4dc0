// SPDX-License-Identifier: GPL-2.0-only
/* rdma-backport port: the command line. */
#include <string.h>

#include "cmd/cmd.h"
#include "cmd/port/deliver.h"
#include "cmd/port/output.h"
#include "cmd/port/report.h"
#include "kernel/git.h"
#include "mail/read.h"
#include "mail/series.h"
#include "util/fs.h"
#include "util/spatch.h"

static gboolean add_tree(G_GNUC_UNUSED const char *option, const char *dir, gpointer data,
			 G_GNUC_UNUSED GError **err)
{
	struct job *job = data;
	struct target *first = job->targets->len ? job->targets->pdata[0] : NULL;

	/* A --kdir came before any --tree. */
	if (first && !first->dir)
		first->dir = g_strdup(dir);
	else
		g_ptr_array_add(job->targets, target_new(dir));
	return TRUE;
}

static gboolean add_kdir(G_GNUC_UNUSED const char *option, const char *kdir, gpointer data,
			 GError **err)
{
	struct job *job = data;
	g_autofree char *makefile = fs_join(kdir, "Makefile");
	struct target *target;

	if (!job->targets->len)
		g_ptr_array_add(job->targets, target_new(NULL));
	target = job->targets->pdata[job->targets->len - 1];
	if (target->kdir)
		return fail(err, RB_ERROR_INPUT,
			    "one tree has two --kdir. Put each after its own --tree.");
	if (!g_file_test(makefile, G_FILE_TEST_EXISTS))
		return fail(err, RB_ERROR_INPUT,
			    "%s has no Makefile. --kdir names a configured kernel build folder.",
			    kdir);
	target->kdir = fs_absolute(kdir);
	return TRUE;
}

/* GOption takes the next word for the value, though it may be the first mail. */
static gboolean set_commit(G_GNUC_UNUSED const char *option, const char *value, gpointer data,
			   G_GNUC_UNUSED GError **err)
{
	struct job *job = data;

	g_free(job->upstream);
	job->upstream = g_strdup(value);
	job->commit = !value || g_file_test(value, G_FILE_TEST_EXISTS);
	return TRUE;
}

static bool parse_options(struct job *job, int argc, char **argv, char ***mails, GError **err)
{
	const GOptionEntry entries[] = {
		{ "tree", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, add_tree,
		  "The kernel tree (default: here); repeat it for a table", "DIR" },
		{ "kdir", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, add_kdir,
		  "Compile against this build folder of the --tree before it", "DIR" },
		{ "reference", 0, 0, G_OPTION_ARG_FILENAME, &job->reference,
		  "A newer kernel: folder, git tree[@REF], tarball, deb or SRPM", "SOURCE" },
		{ "apply", 0, 0, G_OPTION_ARG_NONE, &job->apply,
		  "Change the tree, if nothing is refused", NULL },
		{ "output", 'o', 0, G_OPTION_ARG_FILENAME, &job->output, "Write the mail here",
		  "FILE" },
		{ "json", 0, 0, G_OPTION_ARG_NONE, &job->json, "Report in JSON", NULL },
		{ "author", 0, 0, G_OPTION_ARG_FILENAME, &job->author,
		  "The author, if the mail hides the address", "'NAME <ADDRESS>'" },
		{ "signoff", 's', 0, G_OPTION_ARG_NONE, &job->signoff, "Add your Signed-off-by",
		  NULL },
		{ "cocci", 0, 0, G_OPTION_ARG_FILENAME, &job->cocci_file,
		  "Run this semantic patch instead of inferring one", "FILE" },
		{ "save-cocci", 0, 0, G_OPTION_ARG_FILENAME, &job->cocci_output,
		  "Save the inferred semantic patch here", "FILE" },
		{ "commit", 0, G_OPTION_FLAG_OPTIONAL_ARG | G_OPTION_FLAG_FILENAME,
		  G_OPTION_ARG_CALLBACK, set_commit,
		  "The fix's upstream commit; with no ID, have --apply make git commits", "[ID]" },
		{ G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, mails, NULL, "MAIL..." },
		{ NULL, 0, 0, 0, NULL, NULL, NULL },
	};
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);
	GOptionGroup *group = g_option_group_new("port", NULL, NULL, job, NULL);

	g_option_group_add_entries(group, entries);
	g_option_context_set_main_group(context, group);
	g_option_context_set_summary(
		context,
		"Backports fixes to a kernel tree. A MAIL is a file, - for standard input, or a commit\nor range in the reference.");
	g_option_context_set_description(
		context,
		"Exit status: 0 applied or regenerated, 1 refused, 2 bad usage or input, 3 present,\n4 not affected.\n");
	return g_option_context_parse(context, &argc, &argv, err);
}

static bool add_patches(struct job *job, GPtrArray *patches)
{
	for (unsigned int i = 0; patches && i < patches->len; i++)
		g_ptr_array_add(job->patches, patch_copy(patches->pdata[i]));
	if (patches)
		g_ptr_array_unref(patches);
	return patches;
}

static bool set_upstream(struct job *job, GError **err)
{
	struct patch *patch = job->patches->pdata[0];

	if (job->patches->len > 1 ||
	    !g_regex_match_simple("^[0-9a-f]{12,40}$", job->upstream, G_REGEX_RAW, 0))
		return fail(err, RB_ERROR_INPUT,
			    "--commit takes the id of one fix, 12 to 40 hex digits.");
	g_free(patch->upstream);
	patch->upstream = g_strdup(job->upstream);
	patch->upstream_source = UPSTREAM_STATED;
	return true;
}

static bool read_patches(struct job *job, char **mails, GError **err)
{
	const char *history = job->reference ? job->options.reference->history.dir : NULL;

	if (job->commit && job->upstream &&
	    !add_patches(job, mail_read(job->upstream, history, err)))
		return false;
	if (!job->commit && job->upstream && !mails)
		return history ? add_patches(job, mail_read_commit(history, job->upstream, err)) :
				 fail(err, RB_ERROR_INPUT,
				      "--commit without a mail needs a git tree as --reference.");
	for (; mails && *mails; mails++)
		if (!add_patches(job, mail_read(*mails, history, err)))
			return false;
	if (!job->patches->len)
		return fail(err, RB_ERROR_INPUT,
			    "name a mail, or - for standard input. --help lists the options.");
	if (mails && mails[1])
		series_review(job->patches);
	return job->commit || !job->upstream || set_upstream(job, err);
}

/* Anywhere but in a kernel tree, every fix would be refused for the wrong reason. */
static bool is_kernel_tree(const struct target *target, const struct patch *patch)
{
	const char *marks[] = { "drivers", "include", patch_file_path(patch->files->pdata[0]) };

	for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
		g_autofree char *path = fs_join(target->dir, marks[i]);

		if (g_file_test(path, G_FILE_TEST_EXISTS))
			return true;
	}
	return false;
}

static bool open_trees(struct job *job, GError **err)
{
	if (!job->targets->len)
		g_ptr_array_add(job->targets, target_new(NULL));
	for (unsigned int i = 0; i < job->targets->len; i++) {
		struct target *target = job->targets->pdata[i];

		target->dir = target->dir ?: g_strdup(".");
		target->tree = tree_open(target->dir, err);
		if (!target->tree)
			return false;
		if (!is_kernel_tree(target, job->patches->pdata[0]))
			return fail(err, RB_ERROR_INPUT,
				    "%s is not the top of a kernel tree. Name one with --tree.",
				    target->dir);
	}
	return true;
}

static bool check_outputs(struct job *job, char **mails, GError **err)
{
	g_autoptr(GPtrArray) inputs = g_ptr_array_new();

	if (job->json && job->output && output_is_stdout(job->output))
		return fail(
			err, RB_ERROR_INPUT,
			"--json and --output - both want standard output. The JSON holds the mail.");
	if (job->output && !job->cocci_output && !output_is_stdout(job->output) &&
	    !g_str_has_prefix(job->output, "/dev/"))
		job->cocci_output = g_strconcat(job->output, ".cocci", NULL);
	g_ptr_array_add(inputs, job->cocci_file);
	g_ptr_array_add(inputs, job->commit ? job->upstream : NULL);
	for (; mails && *mails; mails++)
		g_ptr_array_add(inputs, strcmp(*mails, "-") ? *mails : "/dev/stdin");
	for (unsigned int i = 0; i < inputs->len; i++) {
		if (output_is_same_file(job->output, inputs->pdata[i]))
			return fail(err, RB_ERROR_INPUT,
				    "--output would write over the input %s. Name another file.",
				    job->output);
	}
	return !job->output || g_strcmp0(job->output, job->cocci_output) != 0 ||
	       fail(err, RB_ERROR_INPUT, "--output and --save-cocci name the same file.");
}

/* git would otherwise commit to the checkout around the tree. */
static bool check_commit(const struct job *job, GError **err)
{
	const struct target *target = job->targets->pdata[0];

	if (!job->apply || job->targets->len > 1)
		return fail(err, RB_ERROR_INPUT,
			    "--commit without an id needs --apply and a single tree.");
	return git_is_top(target->dir) ||
	       fail(err, RB_ERROR_INPUT,
		    "%s is not the top of a git checkout, so --commit cannot commit to it. Use --apply alone.",
		    target->dir);
}

static bool prepare(struct job *job, char **mails, GError **err)
{
	if ((job->reference && !(job->options.reference = reference_new(job->reference, err))) ||
	    !read_patches(job, mails, err) || !open_trees(job, err))
		return false;
	if (job->commit && !check_commit(job, err))
		return false;
	job->options.script = job->cocci_output	       ? SCRIPT_REQUIRED :
			      job->output || job->json ? SCRIPT_WANTED :
							 SCRIPT_IF_SPATCH_RAN;
	if (!job->cocci_file)
		return true;
	if (job->patches->len > 1)
		return fail(err, RB_ERROR_INPUT, "--cocci stands for one fix, and there are %u.",
			    job->patches->len);
	return g_file_get_contents(job->cocci_file, (char **)&job->options.cocci, NULL, err) &&
	       spatch_script_is_safe(job->options.cocci, err);
}

static void job_clear(struct job *job)
{
	char *strings[] = { job->reference,
			    job->output,
			    job->author,
			    job->upstream,
			    job->cocci_file,
			    job->cocci_output,
			    (char *)job->options.cocci };

	for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
		g_free(strings[i]);
	g_ptr_array_unref(job->targets);
	g_ptr_array_unref(job->patches);
	reference_free(job->options.reference);
}

int cmd_port(int argc, char **argv)
{
	__attribute__((cleanup(job_clear))) struct job job = {
		.targets = g_ptr_array_new_with_free_func(target_free),
		.patches = patch_array_new(),
	};
	g_autoptr(GError) err = NULL;
	struct delivery delivery = { 0 };
	g_auto(GStrv) mails = NULL;
	bool usable =
		parse_options(&job, argc, argv, &mails, &err) && check_outputs(&job, mails, &err);

	if (usable && prepare(&job, mails, &err)) {
		if (job.apply)
			job_lock(&job);
		job_run(&job);
		job_deliver(&job, &delivery, &err);
		if (!job.json)
			job_report(&job, job_mail_is_stdout(&job) ? stderr : stdout);
	}
	fflush(stdout);
	if (err) {
		job.status = EXIT_USAGE;
		fprintf(stderr, "%s: %s\n", g_get_prgname(), err->message);
	}
	if (usable && job.output && !job_mail_is_stdout(&job) && !delivery.saved)
		output_retire_mail(job.output);
	if (job.json)
		job_report_json(&job, err ? err->message : NULL);
	fputs(delivery.text ?: "", stdout);
	g_free(delivery.text);
	return job.status;
}
