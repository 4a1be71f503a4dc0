// SPDX-License-Identifier: GPL-2.0-only
#include "cmd/port/options.h"

#include <string.h>

#include "port/chain.h"
#include "port/pause.h"
#include "util/fs.h"

#define NO_DEPTH G_MININT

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

static bool check_together(struct job *job, char **mails, GError **err)
{
	bool goes_on = job->resume || job->skip || job->abort;

	if (job->resume + job->skip + job->abort > 1)
		return fail(err, RB_ERROR_INPUT, "give one of --continue, --skip and --abort.");
	if (goes_on && (mails || job->upstream))
		return fail(err, RB_ERROR_INPUT,
			    "--continue, --skip and --abort take no mail: the merge has its own.");
	if ((job->notes || job->no_verify) && !job->resume)
		return fail(err, RB_ERROR_INPUT, "--note and --no-verify go with --continue.");
	job->files_only = job->apply;
	job->merge |= goes_on;
	job->apply |= job->merge;
	if ((job->merge || job->prerequisites) && (job->targets->len > 1 || job->cocci_file))
		return fail(err, RB_ERROR_INPUT, "%s takes a single tree, and no --cocci.",
			    job->merge ? "a merge" : "--prerequisites");
	if (job->depth != NO_DEPTH &&
	    (job->depth < 1 || job->depth > CHAIN_DEPTH_MAX || !job->prerequisites))
		return fail(err, RB_ERROR_INPUT,
			    "--depth goes with --prerequisites, and is 1 to %d.", CHAIN_DEPTH_MAX);
	job->depth = MAX(job->depth, 0);
	job->commit |= job->apply && job->upstream && strstr(job->upstream, "..");
	if (job->apply && job->upstream && !job->commit && mails && strcmp(*mails, "-") != 0 &&
	    !g_file_test(*mails, G_FILE_TEST_EXISTS))
		return fail(
			err, RB_ERROR_INPUT,
			"is %s the upstream id of %s, or a fix of its own? To make commits of both, put --commit last.",
			job->upstream, *mails);
	if (!job->targets->len)
		g_ptr_array_add(job->targets, target_new(NULL));
	if (goes_on && !job_target(job, 0)->dir)
		job_target(job, 0)->dir = pause_find_tree();
	return style_check_cves((const char *const *)job->cves, err);
}

bool job_parse(struct job *job, int argc, char **argv, char ***mails, GError **err)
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
		{ "merge", 0, 0, G_OPTION_ARG_NONE, &job->merge,
		  "Change the tree, and stop at a refusal with conflict markers", NULL },
		{ "continue", 0, 0, G_OPTION_ARG_NONE, &job->resume,
		  "Check what you made of those, and go on", NULL },
		{ "skip", 0, 0, G_OPTION_ARG_NONE, &job->skip, "Leave that fix out, and go on",
		  NULL },
		{ "abort", 0, 0, G_OPTION_ARG_NONE, &job->abort,
		  "Put the tree back as it was before --merge", NULL },
		{ "note", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &job->notes,
		  "With --continue: why your port differs, for the changelog", "TEXT" },
		{ "no-verify", 0, 0, G_OPTION_ARG_NONE, &job->no_verify,
		  "With --continue: neither check nor compile your edit", NULL },
		{ "prerequisites", 0, 0, G_OPTION_ARG_NONE, &job->prerequisites,
		  "First port the commits of the reference that a fix rests on", NULL },
		{ "depth", 0, 0, G_OPTION_ARG_INT, &job->depth,
		  "At most so many for each fix (default: " G_STRINGIFY(CHAIN_DEPTH) ")", "N" },
		{ "style", 0, 0, G_OPTION_ARG_FILENAME, &job->style_name,
		  "The form of the commit message (default: the tree's)", "stable|el|ubuntu" },
		{ "cve", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &job->cves,
		  "A CVE that the fix closes; may be repeated", "ID" },
		{ "bug", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &job->bugs,
		  "A bug's number or address; may be repeated", "BUG" },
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

	job->depth = NO_DEPTH;
	g_option_group_add_entries(group, entries);
	g_option_context_set_main_group(context, group);
	g_option_context_set_summary(
		context,
		"Backports fixes to a kernel tree. A MAIL is a file, - for standard input, or a commit\nor range in the reference.");
	g_option_context_set_description(
		context,
		"Exit status: 0 applied or regenerated, 1 refused, 2 bad usage or input, 3 present,\n4 not affected.\n");
	return g_option_context_parse(context, &argc, &argv, err) &&
	       check_together(job, *mails, err);
}
