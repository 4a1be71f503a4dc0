// SPDX-License-Identifier: GPL-2.0-only
/* From a file or a commit to text. dos2unix and git do all the decoding. */
#include "mail/read.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mail/meta.h"
#include "mail/scan.h"
#include "mail/text.h"
#include "util/fs.h"
#include "util/run.h"

#define GIT_TIMEOUT_S 60

static bool mail_decode(GPtrArray *mails, const char *tmp, const char *name, GError **err)
{
	g_autofree char *raw = fs_read(tmp, name, err), *message = NULL, *diff = NULL, *id = NULL;
	g_autoptr(GString) input = g_string_new(raw), head = NULL;
	auto_run run = { .dir = tmp, .env = run_git_env, .input = input };

	if (!raw)
		return false;
	/* Only MIME needs git, which would also tidy a hidden address into a wrong one. */
	if (!text_matches("(?i)^Content-T(?:ype|ransfer-Encoding):|=\\?[\\w-]+\\?[qb]\\?", raw)) {
		g_ptr_array_add(mails, g_steal_pointer(&raw));
		return true;
	}
	if (!run_wait(&run, ARGV("git", "mailinfo", "-k", "-u", "message", "diff"), err))
		return false;
	if (run.status)
		return fail(err, RB_ERROR_INPUT, "git cannot decode the mail: %s",
			    g_strchomp(run.err->str));
	message = fs_read(tmp, "message", err);
	diff = message ? fs_read(tmp, "diff", err) : NULL;
	if (!diff)
		return false;
	head = g_string_new(run.out->str);
	text_replace(head, "^Author: (.*)\nEmail: (.*)", "From: \\1 <\\2>");
	id = text_find("\\A(From .*\n)", raw);
	g_ptr_array_add(mails, g_strconcat(id ?: "", head->str, message, diff, NULL));
	return true;
}

static bool mailbox_decode(GPtrArray *mails, const GString *text, GError **err)
{
	auto_tmpdir tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	auto_run run = { .dir = tmp, .env = run_git_env, .input = text };
	unsigned long count;

	if (!tmp || !run_ok(&run, ARGV("git", "mailsplit", "-b", "-o."), err))
		return false;
	count = strtoul(run.out->str, NULL, 10);
	if (count > MAIL_MAX_PATCHES)
		return fail(err, RB_ERROR_INPUT, "there are over %d mails. Split the series.",
			    MAIL_MAX_PATCHES);
	for (unsigned long i = 1; i <= count; i++) {
		g_autofree char *name = g_strdup_printf("%04lu", i);

		if (!mail_decode(mails, tmp, name, err))
			return false;
	}
	return true;
}

static bool decode(GPtrArray *mails, const char *data, size_t len, GError **err)
{
	g_autoptr(GString) input = NULL;
	auto_run run = { .env = ARGV("LC_ALL=C.UTF-8") };

	if (len > MAIL_MAX_BYTES)
		return fail(err, RB_ERROR_INPUT, "it is over %d MiB. Give the fix alone.",
			    MAIL_MAX_BYTES >> 20);
	run.input = input = g_string_new_len(data, len);
	if (!run_wait(&run, ARGV("dos2unix", "--force"), err))
		return false;
	if (run.status || strlen(run.out->str) != run.out->len)
		return fail(err, RB_ERROR_INPUT,
			    "it is not text. Unpack it if it is compressed, or save it as UTF-8.");
	if (text_matches("\\A\\s*+(?:From |[A-Za-z][\\w-]*: .*\n(?:[ \t]|[\\w-]+:))", run.out->str))
		return mailbox_decode(mails, run.out, err);
	g_ptr_array_add(mails, g_strdup(run.out->str));
	return true;
}

GPtrArray *mail_parse(const char *origin, const char *data, size_t len, GError **err)
{
	g_autoptr(GPtrArray) mails = g_ptr_array_new_with_free_func(g_free);

	if (decode(mails, data, len, err))
		return mail_scan(origin, mails, false, err);
	g_prefix_error(err, "%s: ", origin);
	return NULL;
}

/* A folder inside some other checkout is no git tree, so git must not look upwards. */
static bool is_git_tree(const char *dir)
{
	g_autofree char *work = dir ? fs_join(dir, ".git") : NULL;
	g_autofree char *bare = dir ? fs_join(dir, "objects") : NULL;

	return dir &&
	       (g_file_test(work, G_FILE_TEST_EXISTS) || g_file_test(bare, G_FILE_TEST_IS_DIR));
}

GPtrArray *mail_read_commit(const char *reference, const char *commit, GError **err)
{
	g_autoptr(GPtrArray) mails = g_ptr_array_new_with_free_func(g_free);
	auto_run run = { .dir = reference, .env = run_git_env, .timeout_s = GIT_TIMEOUT_S };
	g_autofree char *most =
		g_strdup_printf("--max-count=%d", strstr(commit, "..") ? MAIL_MAX_PATCHES + 1 : 1);

	if (!is_git_tree(reference) || *commit == '-') {
		g_set_error(
			err, RB_ERROR, RB_ERROR_INPUT,
			"%s: a commit id needs a git tree that has it. Name one with --reference.",
			commit);
		return NULL;
	}
	if (!run_wait(&run,
		      ARGV("git", "log", most, "--reverse", "--patch", "-M", "--no-color",
			   "--no-ext-diff", "--no-textconv", "--no-notes", "--src-prefix=a/",
			   "--dst-prefix=b/", "-U3", "--encoding=UTF-8",
			   "--format=commit %H%nAuthor: %an <%ae>%nDate: %aD%n%n%w(0,4,4)%B",
			   commit, "--"),
		      err))
		return NULL;
	if (run.status || run.out->len > MAIL_MAX_BYTES) {
		g_set_error(err, RB_ERROR, RB_ERROR_INPUT,
			    "%s is neither a file nor a commit of a fix's size in %s. %s", commit,
			    reference, g_strchomp(run.err->str));
		return NULL;
	}
	g_ptr_array_add(mails, g_strdup(run.out->str));
	return mail_scan(commit, mails, true, err);
}

static void addresses_look_up(struct patch *patch, const char *reference)
{
	auto_run run = { .dir = reference, .env = run_git_env, .timeout_s = GIT_TIMEOUT_S };
	g_autofree char *author = NULL, *until = NULL;

	if (patch->upstream &&
	    run_ok(&run, ARGV("git", "log", "-1", "--format=%an <%ae>%n%B", patch->upstream, "--"),
		   NULL))
		meta_reveal_all(patch, run.out->str);
	if (patch->author_email || !patch->author_name)
		return;
	/* People change employers: the address of the fix's time is the one to take. */
	author = g_strdup_printf("--author=%s <", patch->author_name);
	until = g_strconcat("--until=", patch->date ?: "now", NULL);
	if (run_ok(&run,
		   ARGV("git", "log", "-1", "--fixed-strings", author, until, "--format=%an <%ae>"),
		   NULL))
		meta_reveal_all(patch, run.out->str);
}

static GString *file_read(const char *name, GError **err)
{
	FILE *file = strcmp(name, "-") ? fopen(name, "rb") : stdin;
	GString *data = g_string_new(NULL);
	char buf[65536];
	size_t got;

	while (file && data->len <= MAIL_MAX_BYTES && (got = fread(buf, 1, sizeof(buf), file)))
		g_string_append_len(data, buf, got);
	if (!file || ferror(file)) {
		g_set_error(err, RB_ERROR, RB_ERROR_INPUT, "cannot read %s: %s.", name,
			    g_strerror(errno));
		g_string_free(g_steal_pointer(&data), TRUE);
	}
	if (file && file != stdin)
		fclose(file);
	return data;
}

GPtrArray *mail_read(const char *name, const char *reference, GError **err)
{
	bool is_stdin = !strcmp(name, "-");
	g_autoptr(GString) data = NULL;
	GPtrArray *patches;

	if (!is_stdin && !g_file_test(name, G_FILE_TEST_EXISTS) &&
	    (is_git_tree(reference) || text_matches("^[0-9a-f]{7,40}$", name)))
		return mail_read_commit(reference, name, err);
	data = file_read(name, err);
	if (!data)
		return NULL;
	patches = mail_parse(is_stdin ? "standard input" : name, data->str, data->len, err);
	for (guint i = 0; patches && is_git_tree(reference) && i < patches->len; i++)
		addresses_look_up(patches->pdata[i], reference);
	return patches;
}
