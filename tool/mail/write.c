// SPDX-License-Identifier: GPL-2.0-only
/* Writes a backport as stable-kernel-rules.rst asks. git formats and encodes the mail. */
#include "mail/write.h"

#include <string.h>

#include "kernel/release.h"
#include "mail/changelog.h"
#include "mail/people.h"
#include "mail/text.h"
#include "util/fs.h"
#include "util/run.h"

#define EMPTY_TREE "4b825dc642cb6eb9a060e54bf8d69288fbee4904"
#define STABLE_MAX_LINES 100
#define NOTE_WIDTH 72
#define TRAILER "^(?:[A-Z][A-Za-z-]+-[bB]y|C[cC]|Fixes|Link|Closes|Stable-dep-of|Message-I[dD]): "

static void warn(GPtrArray *warnings, const char *text)
{
	if (warnings)
		g_ptr_array_add(warnings, g_strdup(text));
}

static bool author_resolve(struct patch *patch, const char *given, GError **err)
{
	if (given && !strchr(given, '<') && address_is_whole(given) && patch->author_name) {
		g_autofree char *name = g_strdup(patch->author_name);

		people_reveal(patch, name, given);
	} else if (given) {
		g_autofree char *name = text_find("^\\s*\"?([^<>\"]*[^<>\" ])\"? *<", given);
		g_autofree char *address = text_find("<([^<>]*)>", given);

		if (!name || !address_is_whole(address))
			return fail(err, RB_ERROR_INPUT,
				    "'%s' is no author. Write --author 'Name <address>'.", given);
		people_reveal_all(patch, given);
		if (!patch->author_email) {
			g_free(patch->author_name);
			patch->author_name = g_steal_pointer(&name);
			patch->author_email = g_steal_pointer(&address);
		}
	}
	if (!patch->author_email)
		return fail(
			err, RB_ERROR_INPUT,
			"%s hides or lacks the author's address. Give --author '%s <address>', or a git tree that has the commit with --reference.",
			patch->origin, patch->author_name ?: "Name");
	return true;
}

/* The backporter, as git in the tree knows them; git must not make an address up. */
static char *signer_of(const char *tree, GError **err)
{
	auto_run run = { .dir = tree };
	g_autofree char *configured = run_output(tree, ARGV("git", "config", "user.email"), NULL);
	char *signer = NULL;

	if ((configured || g_getenv("GIT_COMMITTER_EMAIL") || g_getenv("EMAIL")) &&
	    run_ok(&run, ARGV("git", "var", "GIT_COMMITTER_IDENT"), NULL))
		signer = text_find("^(.*>)", run.out->str);
	if (!signer)
		g_set_error(
			err, RB_ERROR, RB_ERROR_INPUT,
			"git does not know who signs off. Set user.name and user.email with git config.");
	return signer;
}

static char *series_of(const struct backport *backport, GPtrArray *warnings)
{
	g_autoptr(Tree) tree = backport->tree ? tree_open(backport->tree, NULL) : NULL;
	const char *asked = backport->patch->series;
	int major, minor;
	char *series = tree && tree_series(tree, &major, &minor) ?
			       g_strdup_printf("%d.%d", major, minor) :
			       g_strdup(asked);

	if (asked && strcmp(asked, series) != 0)
		warn(warnings,
		     "The FAILED notice is for another series than this tree, so the mail does not answer it.");
	return series;
}

static void note_append(GString *out, const char *note)
{
	g_auto(GStrv) words = g_strsplit_set(note, " \t\n", -1);
	size_t line = out->len;

	g_string_append_c(out, '[');
	for (char **word = words; *word; word++) {
		if (!**word)
			continue;
		/* checkpatch wants "commit" and its id on one line. */
		if (out->len - line + strlen(*word) + (strcmp(*word, "commit") ? 0 : 13) >=
			    NOTE_WIDTH &&
		    out->len - line > 2) {
			g_string_append(out, "\n ");
			line = out->len - 1;
		}
		g_string_append_printf(out, " %s", *word);
	}
	g_string_append(out, " ]\n");
}

/*
 * A trailer with half an address would be mailed to by git send-email, so it moves
 * into a note, which keeps the name.
 */
static void changelog_append(GString *out, const struct patch *patch, GPtrArray *warnings)
{
	g_autoptr(GString) hidden = g_string_new(NULL);
	g_autofree char *message = changelog_quote(patch->message);
	g_autofree char *picked =
		g_strdup_printf("(cherry picked from commit %s)", patch->upstream ?: "");
	g_autoptr(GString) text = g_string_new(message);
	g_auto(GStrv) lines = NULL;
	bool trailers = false;

	if (strcmp(message, patch->message) != 0)
		warn(warnings,
		     "Lines of the changelog that git am would take for the patch are quoted.");
	/* checkpatch knows only double quotes here. */
	text_replace(text, "^(Fixes: [0-9a-f]+) \\('(.*)'\\)$", "\\1 (\"\\2\")");
	lines = text_lines(text->str);

	for (char **line = lines; *line; line++) {
		g_autofree char *address =
			text_find("<([^<>]*)>", *line) ?:
				text_find("(\\[email protected\\]|(?<!\\S)\\S+@\\S+)", *line);
		bool trailer = text_matches(TRAILER, *line);

		if (!strcmp(*line, picked))
			continue;
		/* A page may have lost the blank line before the trailers. */
		if (trailer && !trailers && out->len && !g_str_has_suffix(out->str, "\n\n"))
			g_string_append_c(out, '\n');
		trailers |= trailer;
		if (text_matches("^(?:[A-Za-z-]+-[bB]y|C[cC]): ", *line) && address &&
		    !address_is_whole(address)) {
			g_autoptr(GString) who = g_string_new(*line);

			text_replace(who, ":|\\s*<.*", "");
			g_string_append_printf(hidden, "%s%s", hidden->len ? ", " : "", who->str);
		} else {
			g_string_append_printf(out, "%s\n", *line);
		}
	}
	if (!trailers && out->len && !g_str_has_suffix(out->str, "\n\n"))
		g_string_append_c(out, '\n');
	if (!hidden->len)
		return;
	text_replace(hidden, "-by ", " by ");
	g_string_prepend(hidden, "Trailers whose addresses the archive hid: ");
	note_append(out, hidden->str);
	warn(warnings,
	     "The archive hid addresses in some trailers, which are now in a note. Restore them with --reference, or list the people in --author.");
}

static void upstream_append(GString *out, const struct patch *patch, GPtrArray *warnings)
{
	static const char *const doubts[] = {
		[UPSTREAM_MENTIONED] =
			"The upstream id is taken from the changelog's text, and may be another commit's. Check it, or give --commit.",
		[UPSTREAM_OWN] =
			"The upstream id is that of the commit that the patch was made from, and nothing shows that mainline has it. Check it, or give --commit or a git --reference.",
		[UPSTREAM_LOCAL] =
			"The reference lacks the commit that the patch was made from, so the mail names no upstream id. Give it with --commit.",
	};

	if (!patch->upstream) {
		warn(warnings,
		     "The upstream commit id is unknown, and stable needs it. Add 'commit <id> upstream.' above the changelog.");
		return;
	}
	if (patch->upstream_source != UPSTREAM_STATED)
		warn(warnings, doubts[patch->upstream_source]);
	if (patch->upstream_source != UPSTREAM_LOCAL)
		g_string_append_printf(out, "commit %s upstream.\n\n", patch->upstream);
}

static bool message_build(GString *out, const struct backport *backport, const struct patch *patch,
			  GPtrArray *warnings, GError **err)
{
	g_autofree char *signer = backport->signoff ? signer_of(backport->tree, err) : NULL;
	g_autofree char *signoff = g_strdup_printf("Signed-off-by: %s\n", signer ?: "");

	if (backport->signoff && !signer)
		return false;
	g_string_printf(out, "%s\n\n", patch->title);
	upstream_append(out, patch, warnings);
	changelog_append(out, patch, warnings);
	if (!g_utf8_validate(out->str, -1, NULL) ||
	    !g_utf8_validate(patch->author_name ?: "", -1, NULL))
		warn(warnings,
		     "The mail is not UTF-8 and names no character set, so git takes it for Latin-1. Check the names and the changelog.");
	for (const char *const *note = backport->notes; note && *note; note++)
		note_append(out, *note);
	if (signer && !g_str_has_suffix(out->str, signoff))
		g_string_append(out, signoff);
	return true;
}

/* Headers and changelog, by way of a commit in a repository made for it. */
static char *head_format(const struct patch *patch, const GString *message, const char *prefix,
			 const char *tmp, GPtrArray *warnings, GError **err)
{
	g_autoptr(GPtrArray) env = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *id = NULL, *option = g_strconcat("--subject-prefix=", prefix, NULL);
	auto_run run = { .dir = tmp, .input = message };
	const char *name = patch->author_name ?: patch->author_email;

	for (const char *const *e = run_git_env; *e; e++)
		g_ptr_array_add(env, g_strdup(*e));
	g_ptr_array_add(env, g_strconcat("GIT_AUTHOR_NAME=", name, NULL));
	g_ptr_array_add(env, g_strconcat("GIT_AUTHOR_EMAIL=", patch->author_email, NULL));
	g_ptr_array_add(env, g_strconcat("GIT_COMMITTER_NAME=", name, NULL));
	g_ptr_array_add(env, g_strconcat("GIT_COMMITTER_EMAIL=", patch->author_email, NULL));
	g_ptr_array_add(env, g_strconcat("GIT_AUTHOR_DATE=", patch->date ?: "", NULL));
	g_ptr_array_add(env, NULL);
	run.env = (const char *const *)env->pdata;
	if (!run_ok(&run, ARGV("git", "init", "-q", "--template="), err))
		return NULL;
	if (patch->date && !run_ok(&run, ARGV("git", "var", "GIT_AUTHOR_IDENT"), NULL)) {
		warn(warnings, "git cannot read the fix's date, so the mail has today's.");
		*strchr(env->pdata[env->len - 2], '=') = '\0';
	}
	if (!run_ok(&run, ARGV("git", "commit-tree", EMPTY_TREE), err))
		return NULL;
	id = g_strchomp(g_strdup(run.out->str));
	if (!run_ok(&run,
		    ARGV("git", "format-patch", "--stdout", "--always", "--no-signature", "--root",
			 option, id),
		    err))
		return NULL;
	return g_strdup(run.out->str);
}

static bool diff_append(GString *mail, const char *diff, const char *tmp, GPtrArray *warnings,
			GError **err)
{
	g_autoptr(GString) input = g_string_new(diff);
	auto_run run = { .dir = tmp, .env = run_git_env, .input = input };
	unsigned int lines = 0;

	if (!run_ok(&run, ARGV("git", "apply", "--stat", "--summary"), err))
		return false;
	g_string_append_printf(mail, "---\n%s\n%s-- \nrdma-backport " RB_VERSION "\n\n",
			       run.out->str, diff);
	for (const char *p = diff; *p; p++)
		lines += *p == '\n';
	if (lines > STABLE_MAX_LINES)
		warn(warnings,
		     "The patch has over 100 lines with context, which is stable's limit.");
	return true;
}

static char *prefix_of(const struct backport *backport, const char *series)
{
	GString *prefix = g_string_new("PATCH");

	if (series)
		g_string_append_printf(prefix, " %s.y", series);
	if (backport->total > 1)
		g_string_append_printf(prefix, " %u/%u", backport->number, backport->total);
	return g_string_free(prefix, FALSE);
}

static void header_add(GString *mail, const char *headers)
{
	g_string_insert(mail, strstr(mail->str, "\n\n") + 1 - mail->str, headers);
}

char *mail_write(const struct backport *backport, GPtrArray *warnings, GError **err)
{
	g_autoptr(rb_patch) patch = patch_copy(backport->patch);
	g_autoptr(GString) message = g_string_new(NULL), mail = NULL;
	g_autofree char *series = series_of(backport, warnings), *head = NULL;
	g_autofree char *prefix = prefix_of(backport, series);
	auto_tmpdir tmp = NULL;

	if (!patch->title) {
		g_set_error(
			err, RB_ERROR, RB_ERROR_INPUT,
			"%s is a diff without a title or a changelog. Give the whole mail, or the commit id.",
			patch->origin);
		return NULL;
	}
	if (!author_resolve(patch, backport->author, err) ||
	    !message_build(message, backport, patch, warnings, err))
		return NULL;
	tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	head = tmp ? head_format(patch, message, prefix, tmp, warnings, err) : NULL;
	if (!head)
		return NULL;
	mail = g_string_new(head);
	/* The scratch commit's id would be taken for the upstream one. */
	text_replace(mail, "\\AFrom \\w+", "From 0000000000000000000000000000000000000000");
	if (patch->in_reply_to && !g_strcmp0(patch->series, series)) {
		g_autofree char *reply = g_strdup_printf("In-Reply-To: <%s>\nReferences: <%s>\n",
							 patch->in_reply_to, patch->in_reply_to);

		header_add(mail, reply);
	}
	if (!g_str_is_ascii(backport->diff) && !strstr(mail->str, "\nMIME-Version:"))
		header_add(
			mail,
			"MIME-Version: 1.0\nContent-Type: text/plain; charset=UTF-8\nContent-Transfer-Encoding: 8bit\n");
	if (!diff_append(mail, backport->diff, tmp, warnings, err))
		return NULL;
	return g_strdup(mail->str);
}
