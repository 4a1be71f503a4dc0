// SPDX-License-Identifier: GPL-2.0-only
/* What the port command leaves behind: mails, semantic patches, and changed trees. */
#include "cmd/port/deliver.h"

#include <stdio.h>
#include <string.h>

#include "cmd/port/output.h"
#include "cmd/port/write.h"
#include "kernel/git.h"
#include "mail/write.h"
#include "util/run.h"

static void write_mails(const struct job *job, struct target *target)
{
	struct backport backport = { .tree = target->dir,
				     .author = job->author,
				     .style = target->style,
				     .cves = (const char *const *)job->cves,
				     .bugs = (const char *const *)job->bugs,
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

static char *cocci_path(const struct job *job, unsigned int t, unsigned int p)
{
	const char *given = job->cocci_output;

	if (job->targets->len == 1 && job->patches->len == 1)
		return g_strdup(given);
	return g_strdup_printf(
		"%.*s-%u-%u.cocci",
		(int)(strlen(given) - (g_str_has_suffix(given, ".cocci") ? strlen(".cocci") : 0)),
		given, t + 1, p + 1);
}

/* The cache gets a copy in any case, by which a later run knows that the file is unedited. */
static bool save_script(const struct job *job, unsigned int t, unsigned int p, GError **err)
{
	struct outcome *outcome = job_target(job, t)->outcomes->pdata[p];
	const char *cocci = outcome->result ? outcome->result->cocci : NULL;
	g_autofree char *path = job->cocci_output ? cocci_path(job, t, p) : NULL;
	g_autofree char *cached = NULL, *kept = NULL;
	g_autoptr(GError) why = NULL;

	if (cocci)
		cached = output_cache(cocci, "cocci", &why);
	if (!path) {
		outcome->cocci_path = g_steal_pointer(&cached);
		if (why)
			say(outcome->warnings,
			    "The semantic patch was not saved: %s. Use --save-cocci.",
			    why->message);
		return true;
	}
	if (!output_retire_script(path, cocci, &kept, err))
		return false;
	if (kept)
		say(outcome->warnings,
		    "%s held another semantic patch, perhaps your edit, which is now %s.", path,
		    kept);
	if (cocci && !output_write(path, cocci, err))
		return false;
	outcome->cocci_path = cocci ? g_steal_pointer(&path) : NULL;
	return true;
}

/* In a checkout, what counts is what git stores: it may only show the file with CRLF. */
static bool git_converts(const struct target *target, const char *path)
{
	auto_run run = { .dir = target->dir, .env = run_git_user_env };
	g_autofree char *blob = g_strconcat(":", path, NULL);

	return git_is_top(target->dir) &&
	       run_ok(&run, ARGV("git", "cat-file", "blob", blob), NULL) &&
	       !strstr(run.out->str, "\r\n");
}

/* The engine sees no CRLF, and a diff without them would not apply to a tree that has them. */
static bool diff_restore_ends(const struct target *target, struct outcome *outcome, GError **err)
{
	g_autoptr(GPtrArray) changes = port_changes_new();
	const GPtrArray *plains = outcome->result->changes;
	bool differs = false;

	for (unsigned int i = 0; i < plains->len; i++) {
		const struct port_change *plain = plains->pdata[i];
		struct port_change *change = g_new0(struct port_change, 1);

		change->path = g_strdup(plain->path);
		change->before = tree_with_ends(target->tree, plain->path, plain->before);
		change->after = tree_with_ends(target->tree, plain->path, plain->after);
		g_ptr_array_add(changes, change);
		if (!g_strcmp0(change->before, plain->before) &&
		    !g_strcmp0(change->after, plain->after))
			continue;
		if (git_converts(target, plain->before ? plain->path : "Makefile"))
			return true;
		differs = true;
	}
	if (!differs)
		return true;
	g_free(outcome->diff);
	outcome->diff = port_changes_diff(changes, err);
	say(outcome->warnings,
	    "The diff has the tree's CRLF line ends. git am needs --keep-cr for it.");
	return outcome->diff;
}

static bool outcomes_finish(const struct target *target, GError **err)
{
	for (unsigned int p = 0; p < target->outcomes->len; p++) {
		struct outcome *outcome = target->outcomes->pdata[p];
		const GPtrArray *warnings = outcome->patch->warnings;

		for (unsigned int i = 0; i < warnings->len; i++)
			say(outcome->warnings, "%s", (char *)warnings->pdata[i]);
		if (outcome->diff && !diff_restore_ends(target, outcome, err))
			return false;
	}
	return true;
}

bool job_mail_is_stdout(const struct job *job)
{
	return job->output ? output_is_stdout(job->output) :
			     (!job->apply || (job->merge && !job->commit)) && !job->json &&
				     job->targets->len == 1;
}

bool job_deliver(struct job *job, struct delivery *delivery, GError **err)
{
	g_autoptr(GString) mails = g_string_new(NULL);
	bool whole = true, saves;

	for (unsigned int t = 0; t < job->targets->len; t++) {
		if (!outcomes_finish(job_target(job, t), err))
			return false;
		if (!job->apply || job->output || job->json || job->commit || job->merge)
			write_mails(job, job_target(job, t));
		whole &= join_mails(job_target(job, t), mails);
		for (unsigned int p = 0; p < job_target(job, t)->outcomes->len && !job->cocci_file;
		     p++)
			if (!save_script(job, t, p, err))
				return false;
	}
	/* A merge ends, also if nothing of it is left to do. */
	if (job->start && !job->patches->len) {
		job->status = 0;
		return job_write(job, NULL, err);
	}
	if (job->status)
		return !job->start || job_write(job, NULL, err);
	if (job->commit && (!whole || !g_str_has_prefix(mails->str, "From ")))
		return fail(
			err, RB_ERROR_INPUT,
			"--commit needs a title and an author for every fix. Nothing was changed.");
	if (job->start && !whole)
		return fail(
			err, RB_ERROR_INPUT,
			"a mail cannot be made, so the merge is kept. Mend that, and run --continue again.");
	if (job->output && !whole && !job->apply)
		return fail(err, RB_ERROR_INPUT, "%s was not written, since a mail cannot be made.",
			    job->output);
	saves = job->output && !job_mail_is_stdout(job) && whole;
	if (saves && !output_write_mail(job->output, mails->str, err))
		return false;
	/* Nobody could make this mail again. */
	if (job->merge && job_mail_is_stdout(job) &&
	    (fputs(mails->str, stdout) < 0 || fflush(stdout)))
		return fail(err, RB_ERROR_SYSTEM, "cannot write the mail, so nothing was changed.");
	if (job->apply && !(job->commit ? job_commit(job, mails, err) : job_write(job, NULL, err)))
		return false;
	job->written = job->apply;
	delivery->saved = saves;
	if (job_mail_is_stdout(job) && !job->merge)
		delivery->text = g_strdup(mails->str);
	return true;
}
