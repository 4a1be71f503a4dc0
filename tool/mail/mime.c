// SPDX-License-Identifier: GPL-2.0-only
/* From bytes to text. dos2unix and git do all the decoding. */
#include "mail/mime.h"

#include <stdlib.h>
#include <string.h>

#include "mail/limits.h"
#include "mail/text.h"
#include "util/fs.h"
#include "util/run.h"

#define ENCODED_WORD "=\\?[\\w-]{1,40}\\?[qQbB]\\?"
#define HEADERS "(?:[A-Za-z][\\w-]{0,60}:.*\n(?:[ \t].*\n)*+)++"

/* git prints only author, subject and date. */
static void headers_carry(GString *to, const char *mail)
{
	g_autofree char *head = g_strndup(mail, (strstr(mail, "\n\n") ?: mail) - mail);
	g_autoptr(GMatchInfo) match = NULL;

	g_regex_match(
		text_regex("(?i)^(?:Message-ID|In-Reply-To|References|Reply-To):.*(?:\n[ \t].*)*+"),
		head, 0, &match);
	for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
		g_autofree char *header = g_match_info_fetch(match, 0);

		g_string_append_printf(to, "%s\n", header);
	}
}

/* So that git decodes the sender's name in place of a list's, and reads past a badly folded header. */
static GString *headers_mend(const char *mail)
{
	const char *body = strstr(mail, "\n\n") ?: mail + strlen(mail);
	GString *text = g_string_new_len(mail, body - mail);

	if (text_matches("(?i)^X-Original-From:.*@", text->str)) {
		text_replace(text, "(?i)^From:", "X-List-From:");
		text_replace(text, "(?i)^X-Original-From:", "From:");
	}
	text_replace(text, "\n(?![ \t]|[!-9;-~]+:)(?=(?:.+\n){1,4}(?![\\w-]*-by:)\\w+-[\\w-]+:)",
		     "\n ");
	return g_string_append(text, body);
}

static char *mailinfo(const char *tmp, const char *mail, GError **err)
{
	g_autofree char *message = NULL, *diff = NULL;
	g_autoptr(GString) input = headers_mend(mail);
	auto_run run = { .dir = tmp, .env = run_git_env, .input = input };

	if (!run_wait(&run, ARGV("git", "mailinfo", "-k", "-u", "message", "diff"), err))
		return NULL;
	if (run.status) {
		g_set_error(err, RB_ERROR, RB_ERROR_INPUT, "git cannot decode the mail: %s",
			    g_strchomp(run.err->str));
		return NULL;
	}
	message = fs_read(tmp, "message", err);
	diff = message ? fs_read(tmp, "diff", err) : NULL;
	text_replace(run.out, "[\\x01-\\x08\\x0b-\\x1f\\x7f]", " ");
	text_replace(run.out, "^Author: (.*)\nEmail: (.*)", "From: \\1 <\\2>");
	/* Each line of an encoded subject comes as a subject of its own. */
	while (text_replace(run.out, "^(Subject: .*)\nSubject: ", "\\1 "))
		;
	text_replace(run.out, "\n+\\z", "\n");
	headers_carry(run.out, mail);
	g_string_append_c(run.out, '\n');
	return diff ? g_strconcat(run.out->str, message, diff, NULL) : NULL;
}

/* Puts git's reading of the mail from start to end in its place. */
static bool decode_part(GString *text, const char *tmp, int start, int end, GError **err)
{
	/* Headers alone need the empty line after them. */
	g_autofree char *mail = g_strdup_printf("%.*s%s", end - start, text->str + start,
						text->str[end] ? "\n" : "");
	g_autofree char *decoded = mailinfo(tmp, mail, err);

	if (decoded)
		g_string_insert(g_string_erase(text, start, end - start), start, decoded);
	return decoded;
}

/*
 * A notice, a ticket or a forward holds a mail with headers of its own. A page may show
 * such headers above a body that it has decoded, which must not be decoded twice.
 */
static bool decode_inner(GString *text, const char *tmp, GError **err)
{
	g_autoptr(GMatchInfo) match = NULL;
	const char *diff = strstr(text->str, "\n@@ -");

	g_regex_match_full(text_regex("^" HEADERS), text->str,
			   diff ? diff - text->str : (gssize)text->len, 0, 0, &match, NULL);
	for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
		g_autofree char *headers = g_match_info_fetch(match, 0);
		int start, end;

		g_match_info_fetch_pos(match, 0, &start, &end);
		if (!text_matches("^Subject:", headers))
			continue;
		if ((!diff &&
		     text_matches("(?i)^Content-(?:Transfer-Encoding: *base64|Type: *multipart)",
				  headers)) ||
		    (strstr(text->str + end, "=3D") &&
		     text_matches("(?i)quoted-printable", headers)))
			return decode_part(text, tmp, start, text->len, err);
		if (text_matches(ENCODED_WORD, headers))
			return decode_part(text, tmp, start, end, err);
	}
	return true;
}

/* A header's name may be in any case. */
static void names_capitalise(GString *mail)
{
	static const char *const names[] = { "From:", "Subject:", "Date:" };

	for (char *line = mail->str; *line && *line != '\n';) {
		for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
			if (!g_ascii_strncasecmp(line, names[i], strlen(names[i])))
				memcpy(line, names[i], strlen(names[i]));
		line = strchrnul(line, '\n');
		line += !!*line;
	}
}

static bool mail_add(GPtrArray *mails, const char *tmp, const char *raw, bool is_mail, GError **err)
{
	g_autoptr(GString) text = g_string_new(raw);
	g_autofree char *from = text_find("\\A(From .*\n)", raw);

	if (is_mail)
		names_capitalise(text);
	/* Only MIME needs git, which would also tidy a hidden address into a wrong one. */
	if (is_mail && text_matches("(?i)^Content-T(?:ype|ransfer-Encoding):", raw) &&
	    !decode_part(text, tmp, from ? strlen(from) : 0, text->len, err))
		return false;
	if (!decode_inner(text, tmp, err))
		return false;
	g_ptr_array_add(mails, g_strdup(text->str));
	return true;
}

static bool mailbox_add(GPtrArray *mails, const char *tmp, const GString *text, GError **err)
{
	auto_run run = { .dir = tmp, .env = run_git_env, .input = text };
	unsigned long count = 0;

	for (const char *p = text->str; (p = strstr(p + 1, "\nFrom "));)
		count++;
	if (count > 2UL * MAIL_MAX_PATCHES)
		return fail(err, RB_ERROR_INPUT, "there are over %d mails. Split the series.",
			    2 * MAIL_MAX_PATCHES);
	if (!run_ok(&run, ARGV("git", "mailsplit", "-b", "-o."), err))
		return false;
	count = strtoul(run.out->str, NULL, 10);
	for (unsigned long i = 1; i <= count; i++) {
		g_autofree char *name = g_strdup_printf("%04lu", i);
		g_autofree char *raw = fs_read(tmp, name, err);

		if (!raw || !mail_add(mails, tmp, raw, true, err))
			return false;
	}
	return true;
}

bool mime_decode(GPtrArray *mails, const char *data, size_t len, GError **err)
{
	auto_tmpdir tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	g_autoptr(GString) input = g_string_new_len(data, len);
	auto_run run = { .env = ARGV("LC_ALL=C.UTF-8"), .input = input };

	if (!tmp || !run_wait(&run, ARGV("dos2unix", "--force"), err))
		return false;
	if (run.status || strlen(run.out->str) != run.out->len)
		return fail(err, RB_ERROR_INPUT,
			    "it is not text. Unpack it if it is compressed, or save it as UTF-8.");
	if (text_matches("\\A(?:From |[A-Za-z][\\w-]*: .*\n(?:[ \t]|[\\w-]+:))", run.out->str))
		return mailbox_add(mails, tmp, run.out, err);
	return mail_add(mails, tmp, run.out->str, false, err);
}
