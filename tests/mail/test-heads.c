// SPDX-License-Identifier: GPL-2.0-only
/* Author, title, changelog and upstream id are the fix's own, whatever else the mail holds. */
#include "fixture.h"
#include "parse.h"

#define SIGNED "Signed-off-by: " AUTHOR " <zoe@example.org>\n"
#define OLDER "fedcba9876543210fedcba9876543210fedcba98"
#define LOGGED                                                                      \
	"commit " OLDER                                                             \
	"\nAuthor: Old Hand <old@example.org>\nDate:   Tue Jan 1 10:00:00 2019\n\n" \
	"    ring: Add rings\n\n    Signed-off-by: Old Hand <old@example.org>\n"
#define AID \
	"--- a/drivers/aid.c\n+++ b/drivers/aid.c\n@@ -1,2 +1,3 @@\n \ta();\n+\tdebug();\n \tb();\n"
#define MIME "Content-Type: text/plain; charset=UTF-8\n"

/* Each %s in the form takes one of the strings. The diff has other per cent signs. */
static struct patch *parse_one(const char *form, ...)
{
	g_auto(GStrv) parts = g_strsplit(form, "%s", -1);
	g_autoptr(GString) mail = g_string_new(parts[0]);
	g_autoptr(GPtrArray) patches = NULL;
	va_list args;

	va_start(args, form);
	for (char **part = parts + 1; *part; part++)
		g_string_append_printf(mail, "%s%s", va_arg(args, const char *), *part);
	va_end(args);
	patches = parse(mail->str, -1);
	g_assert_cmpuint(patches->len, ==, 1);
	return patch_copy(patches->pdata[0]);
}

static void assert_is_fix(const struct patch *patch, const char *message)
{
	g_autoptr(GString) diff = g_string_new(NULL);

	patch_format(patch, diff);
	g_assert_cmpstr(patch->message, ==, message);
	g_assert_cmpstr(patch->title, ==, TITLE);
	g_assert_cmpstr(patch->author_name, ==, AUTHOR);
	g_assert_cmpstr(patch->author_email, ==, "zoe@example.org");
	g_assert_cmpstr(diff->str, ==, DIFF);
}

static void test_quotations(void)
{
	static const char *const changelogs[] = {
		"It came with\n\n" LOGGED "\nand goes now.\n\n" SIGNED,
		LOGGED "\nbrought it.\n\n" SIGNED,
		"It came with:\n\n" LOGGED "\n" SIGNED,
		"A user wrote:\n\nFrom: A User <user@example.org>\nSubject: It hangs\n\nAll day.\n\n" SIGNED,
		"Like this one:\n\nFrom: Old Hand <old@example.org>\nSubject: [PATCH] ring: Add rings\n\n" SIGNED,
		"It undoes\n\nFrom " OLDER
		" Mon Sep 17 00:00:00 2001\nFrom: Old Hand <old@example.org>\n"
		"Subject: [PATCH] ring: Add rings\n\nfor good.\n\n" SIGNED,
		"The table:\n\nauthor\tlines\nme\t3\n\n" SIGNED,
		"This reverts commit 111111111111 which is\ncommit " OLDER " upstream.\n\n" SIGNED,
		"The backport began:\n\n[ Upstream commit " OLDER " ]\n\n" SIGNED,
		"It says:\n\n```\noops\n```\n\n{code}\nx\n{code}\n\n" SIGNED,
		"Before\n---\nslow\n\nIndex: 3\n rx | 12 ++\n 2 files changed, 1 insertion(+)\nDiffstat\n\n" SIGNED,
		"Found with:\n\ndiff --git a/drivers/aid.c b/drivers/aid.c\n" AID "\n" SIGNED,
		"Found with:\n\n" AID "\nand with\n\n" AID "\n" SIGNED,
		"It had:\n\n@@ -1,9 +1,9 @@\n+\tdebug();\n...\n\n" SIGNED,
		"It came with\n\n" LOGGED "\n" AID "\n" SIGNED,
		"It does not apply to the 5.4-stable tree.\ngit cherry-pick -x " OLDER
		"\n\n" SIGNED,
	};

	for (size_t i = 0; i < G_N_ELEMENTS(changelogs); i++) {
		for (int form = 0; form < 4; form++) {
			g_autoptr(rb_patch) patch =
				parse_one(FROM_LINE HEADERS "%s\n%s%s" DIFF, form & 1 ? MIME : "",
					  changelogs[i], form & 2 ? STAT : "---\n");

			assert_is_fix(patch, changelogs[i]);
			g_assert_cmpstr(patch->upstream, ==, SHA);
			g_assert_null(patch->series);
		}
	}
}

static void test_notes(void)
{
	static const char *const notes[] = {
		"---\nSince v1:\n\n" AID
		"\n drivers/sample.c | 3 +++\n 1 file changed, 3 insertions(+)\n\n",
		"---\nOn top of\n\n" LOGGED "\n" STAT,
		"---\nv1 was\nSubject: [PATCH] ring: Refuse all\n\n" STAT,
	};

	for (size_t i = 0; i < G_N_ELEMENTS(notes); i++) {
		g_autoptr(rb_patch) patch = parse_one(HEADERS "\n" MESSAGE "%s" DIFF, notes[i]);

		assert_is_fix(patch, MESSAGE);
	}
}

/* Here the inner head is the fix's. */
static void test_passed_on(void)
{
	static const char *const covers[] = {
		"Subject: Please take this\n\nIt hangs here.\n\n",
		"Subject: [PATCH 6.1] " TITLE "\n\nFor 6.1.\n\n",
		"Subject: [PATCH] Another title\n\nTry this.\n\n-- >8 --\n",
		"Subject: [PATCH] Another title\n\nI was sent this.\n\n",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(covers); i++) {
		g_autoptr(rb_patch) patch =
			parse_one("From: Sender <s@example.org>\n%s" HEADERS "\n" BODY, covers[i]);

		assert_is_fix(patch, MESSAGE);
	}
}

static void test_transport(void)
{
	static const char *const headers[] = {
		"X-Relay:abc\nX-Originating-IP: [192.0.2.7]\nBcc: boss@example.org\n",
		"x-ms-office365-id: 1\nX-Scanned-by: a filter\nprecedence: bulk\n",
		"Received: from a\nby b\nX-Spam_score: 1\nList-Id: <list.example.org>\n",
		"X-Empty:\n folded\nCc: =?UTF-8?q?Zo=C3=AB?= <z@example.org>\nReferences: <1@example.org>\n",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
		g_autoptr(rb_patch) below = parse_one(HEADERS "%s\n" BODY, headers[i]);
		g_autoptr(rb_patch) above = parse_one(FROM_LINE "%s" HEADERS "\n" BODY, headers[i]);
		g_autoptr(rb_patch) pasted =
			parse_one("Please port:\n\n" HEADERS "%s\n" BODY, headers[i]);
		g_autoptr(rb_patch) mime = parse_one(HEADERS MIME "%s\n" BODY, headers[i]);

		assert_is_fix(below, MESSAGE);
		assert_is_fix(above, MESSAGE);
		assert_is_fix(pasted, MESSAGE);
		assert_is_fix(mime, MESSAGE);
	}
}

static void test_subjects(void)
{
	static const char *const subjects[] = {
		"Subject: =?UTF-8?q?=5BPATCH=5D_one=0A_two=0A_three?=\n",
		"Subject: =?UTF-8?q?one=0D=0A=09two?=\n =?UTF-8?q?_three?=\n",
		"Subject: =?UTF-8?q?one=0Dtwo_three?=\n",
		"Subject:\n [PATCH] one\n\ttwo three\n",
		"subject: [PATCH] one two three\n",
	};

	for (size_t i = 0; i < 2 * G_N_ELEMENTS(subjects); i++) {
		g_autoptr(rb_patch) patch = parse_one("From: A <a@example.org>\n%s%s\n" BODY,
						      subjects[i / 2], i % 2 ? MIME : "");

		g_assert_cmpstr(patch->title, ==, "one two three");
		g_assert_cmpstr(patch->message, ==, MESSAGE);
	}
}

static void test_authors(void)
{
	static const char *const forms[][3] = {
		{ "\"Bo Li (Acme)\" <bo@example.org>", "Bo Li (Acme)", "bo@example.org" },
		{ "Bo Li (Acme) <bo@example.org>", "Bo Li (Acme)", "bo@example.org" },
		{ "=?UTF-8?q?Bo_Li_=28Acme=29?= <bo@example.org>", "Bo Li (Acme)",
		  "bo@example.org" },
		{ "\"Li, Bo\" <bo@example.org>", "Li, Bo", "bo@example.org" },
		{ "\"Bo \\\"B\\\" Li\" <bo@example.org>", "Bo \"B\" Li", "bo@example.org" },
		/* Their last bytes are spaces in Latin-1. */
		{ "\xc3\x85sa L\xc3\xa0 <bo@example.org>", "\xc3\x85sa L\xc3\xa0",
		  "bo@example.org" },
		{ "bo@example.org (Bo Li)", "Bo Li", "bo@example.org" },
		{ "Bo Li via Rings <rings@example.net>\nX-Original-From: Bo Li <bo@example.org>",
		  "Bo Li", "bo@example.org" },
		{ "Rings <rings@example.net>\nX-Original-From: Bo Li <bo@example.org>", "Bo Li",
		  "bo@example.org" },
		{ "\"'Bo Li' via Rings\" <rings@example.net>\nReply-To: Bo Li <bo@example.org>",
		  "Bo Li", "bo@example.org" },
		{ AUTHOR " via B4 Relay <devnull+zoe@example.net>", AUTHOR, "zoe@example.org" },
		{ AUTHOR " <rings@lists.example.net>", AUTHOR, "zoe@example.org" },
		{ "Bo Li via Rings <rings@example.net>", "Bo Li", NULL },
	};

	for (size_t i = 0; i < 2 * G_N_ELEMENTS(forms); i++) {
		const char *const *form = forms[i / 2];
		g_autoptr(rb_patch) patch = parse_one("From: %s\nSubject: [PATCH] a\n%s\n" BODY,
						      form[0], i % 2 ? MIME : "");

		g_assert_cmpstr(patch->author_name, ==, form[1]);
		g_assert_cmpstr(patch->author_email, ==, form[2]);
	}
}

static void test_upstream(void)
{
	static const struct {
		const char *first_line, *changelog, *id;
		enum upstream_source source;
	} forms[] = {
		{ FROM_LINE, MESSAGE, SHA, UPSTREAM_OWN },
		{ FROM_LINE, "commit " OLDER " upstream.\n\n" MESSAGE, OLDER, UPSTREAM_STATED },
		{ "", "Bugzilla: 7\n\n[ Upstream commit " SHA " ]\n\n" MESSAGE, SHA,
		  UPSTREAM_STATED },
		{ "",
		  "commit " SHA " upstream.\n\n" MESSAGE "(cherry picked from commit " OLDER ")\n",
		  SHA, UPSTREAM_STATED },
		{ "", "commit " SHA " upstream.\n\nWhy.\n\ncommit " OLDER " upstream.\n\n" SIGNED,
		  SHA, UPSTREAM_STATED },
		{ FROM_LINE, MESSAGE "(cherry picked from commit " OLDER ")\n", OLDER,
		  UPSTREAM_MENTIONED },
		{ "", "Why.\n\ncommit " SHA " upstream.\n\n" SIGNED, SHA, UPSTREAM_MENTIONED },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
		g_autoptr(rb_patch) patch = parse_one("%s" HEADERS "\n%s" STAT DIFF,
						      forms[i].first_line, forms[i].changelog);

		g_assert_cmpstr(patch->upstream, ==, forms[i].id);
		g_assert_cmpint(patch->upstream_source, ==, forms[i].source);
	}
}

static void test_fixes(void)
{
	static const char *const forms[][2] = {
		{ "Fixes: 0123456789ab (\"ring: Add f() (again)\")", "ring: Add f() (again)" },
		{ "Fixes: 0123456789ab (\"ring: Add\nf()\")", "ring: Add f()" },
		{ "Fixes: 0123456789ab (\"ring: Add f()\n and g\")", "ring: Add f() and g" },
		{ "Fixes: commit 0123456789AB\n ('ring: Add f')", "ring: Add f" },
		{ "fixes: 0123456789ab (\"ring: Add f\") # v5.4", "ring: Add f" },
		{ "Fixes: 0123456789ab (ring: Add f)", "ring: Add f" },
		{ "Fixes: 0123456789ab ring: Add f", "ring: Add f" },
		{ "Fixes: 0123456789ab", NULL },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
		g_autoptr(rb_patch) patch = parse_one(HEADERS "\nWhy.\n\n%s\n%s\n" SIGNED STAT DIFF,
						      forms[i][0], forms[i][0]);

		g_assert_cmpuint(patch->fixes->len, ==, 2);
		for (guint n = 0; n < 2; n++) {
			const struct patch_fixes *fixes = patch->fixes->pdata[n];

			g_assert_cmpstr(fixes->id, ==, "0123456789ab");
			g_assert_cmpstr(fixes->title, ==, forms[i][1]);
		}
	}
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/mail/heads/quotations", test_quotations);
	g_test_add_func("/mail/heads/notes", test_notes);
	g_test_add_func("/mail/heads/passed-on", test_passed_on);
	g_test_add_func("/mail/heads/transport", test_transport);
	g_test_add_func("/mail/heads/subjects", test_subjects);
	g_test_add_func("/mail/heads/authors", test_authors);
	g_test_add_func("/mail/heads/upstream", test_upstream);
	g_test_add_func("/mail/heads/fixes", test_fixes);
	return g_test_run();
}
