// SPDX-License-Identifier: GPL-2.0-only
/* What the port command leaves behind: mails, semantic patches, and changed trees. */
#include "cmd/port/deliver.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "mail/write.h"
#include "port/result.h"
#include "util/fs.h"
#include "util/run.h"

static struct target *target_at(const struct job *job, unsigned int t)
{
	return job->targets->pdata[t];
}

static void write_mails(const struct job *job, struct target *target)
{
	struct backport backport = { .tree = target->dir,
				     .author = job->author,
				     .signoff = job->signoff };

	for (unsigned int i = 0; i < target->outcomes->len; i++)
		backport.total += !!((struct outcome *)target->outcomes->pdata[i])->diff;
	for (unsigned int i = 0; i < target->outcomes->len; i++) {
		struct outcome *outcome = target->outcomes->pdata[i];
		GPtrArray *notes = outcome->diff ? outcome->result->notes : NULL;
		g_autoptr(GError) why = NULL;

		if (!notes)
			continue;
		g_ptr_array_add(notes, NULL);
		backport.patch = outcome->patch;
		backport.diff = outcome->diff;
		backport.notes = (const char *const *)notes->pdata;
		backport.number++;
		outcome->mail = mail_write(&backport, outcome->warnings, &why);
		g_ptr_array_set_size(notes, notes->len - 1);
		if (!outcome->mail)
			say(outcome->warnings, "No mail was written: %s", why->message);
	}
}

/* A fix that came as a bare diff goes out as one. False if one that came as a mail has to. */
static bool join_mails(const struct target *target, GString *out)
{
	bool whole = true;

	for (unsigned int i = 0; i < target->outcomes->len; i++) {
		const struct outcome *outcome = target->outcomes->pdata[i];

		if (outcome->diff)
			g_string_append(out, outcome->mail ?: outcome->diff);
		whole &= !outcome->diff || outcome->mail || !outcome->patch->title;
	}
	return whole;
}

/* Not through a temporary file: the name may be a link, or /dev/stdout. */
static bool write_file(const char *path, const char *text, GError **err)
{
	FILE *file = fopen(path, "we");
	bool ok = file && fputs(text, file) >= 0;

	if (file && fclose(file))
		ok = false;
	return ok || fail(err, RB_ERROR_SYSTEM, "cannot write %s: %s", path, g_strerror(errno));
}

/* In the cache, a script is named by its contents, so that one which was edited is not written over. */
static char *cocci_path(const struct job *job, const char *cocci, unsigned int t, unsigned int p)
{
	g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, cocci, -1);
	const char *given = job->cocci_output;

	if (!given)
		return g_strdup_printf("%s/rdma-backport/%.12s.cocci", g_get_user_cache_dir(), sum);
	if (job->targets->len == 1 && job->patches->len == 1)
		return g_strdup(given);
	return g_strdup_printf(
		"%.*s-%u-%u.cocci",
		(int)(strlen(given) - (g_str_has_suffix(given, ".cocci") ? strlen(".cocci") : 0)),
		given, t + 1, p + 1);
}

static bool save_scripts(const struct job *job, unsigned int t, GError **err)
{
	for (unsigned int p = 0; p < job->patches->len && !job->cocci_file; p++) {
		struct outcome *outcome = target_at(job, t)->outcomes->pdata[p];
		const char *cocci = outcome->result ? outcome->result->cocci : NULL;
		g_autofree char *path = cocci ? cocci_path(job, cocci, t, p) : NULL;
		g_autoptr(GError) why = NULL;

		if (!path)
			continue;
		if (job->cocci_output && !write_file(path, cocci, err))
			return false;
		if (job->cocci_output || g_file_test(path, G_FILE_TEST_EXISTS) ||
		    fs_write("/", path, cocci, -1, &why))
			outcome->cocci_path = g_steal_pointer(&path);
		else
			say(outcome->warnings,
			    "The semantic patch was not saved: %s. Use --save-cocci.",
			    why->message);
	}
	return true;
}

static void take_back(struct target *target)
{
	for (unsigned int p = target->outcomes->len; p-- > 0;) {
		const GPtrArray *changes =
			((struct outcome *)target->outcomes->pdata[p])->result->changes;

		for (unsigned int i = 0; i < changes->len; i++) {
			const struct port_change *change = changes->pdata[i];

			tree_stage(target->tree, change->path, change->before);
		}
	}
	tree_commit(target->tree, NULL);
}

static bool apply_all(struct job *job, GError **err)
{
	for (unsigned int t = 0; t < job->targets->len; t++) {
		if (tree_commit(target_at(job, t)->tree, err))
			continue;
		while (t-- > 0)
			take_back(target_at(job, t));
		return false;
	}
	return true;
}

/* The user's own git configuration applies here: it names the committer. */
static bool commit_all(const struct job *job, const GString *mails, bool whole, GError **err)
{
	auto_run run = { .dir = target_at(job, 0)->dir, .input = mails };
	g_autofree char *am = NULL;
	g_autofree char *state = NULL;

	if (!whole || !g_str_has_prefix(mails->str, "From "))
		return fail(
			err, RB_ERROR_INPUT,
			"--commit needs a title and an author for every fix. Nothing was changed.");
	am = run_output(run.dir, ARGV("git", "rev-parse", "--git-dir"), err);
	if (!am)
		return false;
	state = g_path_is_absolute(am) ? fs_join(g_strchomp(am), "rebase-apply") :
					 fs_join(run.dir, g_strchomp(am), "rebase-apply");
	if (g_file_test(state, G_FILE_TEST_EXISTS))
		return fail(err, RB_ERROR_INPUT,
			    "%s is in the middle of git am or a rebase. Finish that first.",
			    run.dir);
	if (run_ok(&run, ARGV("git", "am", "-q"), err))
		return true;
	run_wait(&run, ARGV("git", "am", "--abort"), NULL);
	return false;
}

bool job_deliver(struct job *job, char **text, GError **err)
{
	bool to_stdout = job->output ? !strcmp(job->output, "-") :
				       !job->apply && !job->json && job->targets->len == 1;
	g_autoptr(GString) mails = g_string_new(NULL);
	bool whole = true;

	for (unsigned int t = 0; t < job->targets->len; t++) {
		if (!job->apply || job->output || job->json || job->commit)
			write_mails(job, target_at(job, t));
		whole &= join_mails(target_at(job, t), mails);
		if (!save_scripts(job, t, err))
			return false;
	}
	if (job->status)
		return true;
	if (job->output && !whole && !job->apply)
		return fail(err, RB_ERROR_INPUT, "%s was not written, since a mail cannot be made.",
			    job->output);
	if (job->output && !to_stdout && whole && !write_file(job->output, mails->str, err))
		return false;
	if (job->apply && !(job->commit ? commit_all(job, mails, whole, err) : apply_all(job, err)))
		return false;
	job->written = job->apply;
	if (to_stdout)
		*text = g_strdup(mails->str);
	return true;
}
