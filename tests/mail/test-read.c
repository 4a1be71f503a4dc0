// SPDX-License-Identifier: GPL-2.0-only
/* Each way of passing one fix on gives the same patch, and bad input a reason. */
#include <unistd.h>

#include "damage.h"
#include "fixture.h"
#include "mail/read.h"
#include "mail/mend/repair.h"
#include "parse.h"
#include "util/fs.h"
#include "util/run.h"

static char *tree;

static void assert_diff(const struct patch *patch, const char *expected)
{
	g_autoptr(GError) err = NULL;
	g_autoptr(rb_patch) mended = patch_repair(patch, tree, &err);
	g_autoptr(GString) diff = g_string_new(NULL);

	g_assert_no_error(err);
	patch_format(mended, diff);
	g_assert_cmpstr(diff->str, ==, expected);
}

static void assert_is_fix(const struct patch *patch)
{
	g_assert_cmpstr(patch->title, ==, TITLE);
	g_assert_cmpstr(patch->author_name, ==, AUTHOR);
	g_assert_cmpstr(patch->author_email, ==, "zoe@example.org");
	g_assert_cmpstr(patch->message, ==, MESSAGE);
	assert_diff(patch, DIFF);
}

static void assert_reads(const char *data, gssize len)
{
	g_autoptr(GPtrArray) patches = parse(data, len);

	g_assert_cmpuint(patches->len, ==, 1);
	assert_is_fix(patches->pdata[0]);
}

static void test_containers(void)
{
	static const char *const forms[] = {
		MAIL,
		"\xef\xbb\xbf" MAIL,
		"Archive of a list\n[prev] [next]\n\n" HEADERS "\n" BODY "Powered by a script\n",
		"Ticket 7: please port this\n\n```\n" MAIL "```\nThanks!\n",
		"h2. Fix\n{code}\n" HEADERS "\n" MESSAGE STAT DIFF "{code}\n- one\n- two\n",
		"From: Other <other@example.org>\nSubject: Fwd: " TITLE
		"\n\n---------- Forwarded message ---------\n" HEADERS
		"To: list@example.org\n\n" BODY,
		"From: Sender <sender@example.org>\nSubject: [PATCH 6.1 07/99] " TITLE
		"\n\n6.1-stable review patch.  If anyone objects, say so.\n\n------------------\n\n"
		"From: " AUTHOR " <zoe@example.org>\n\n[ Upstream commit " SHA " ]\n\n" BODY,
		"commit " SHA "\nAuthor: " AUTHOR
		" <zoe@example.org>\nDate:   Mon Sep 2 10:00:00 2024\n\n"
		"    " TITLE "\n    \n    The device wraps around silently.\n    \n"
		"    Signed-off-by: " AUTHOR " <zoe@example.org>\n\n" DIFF,
		"author\t" AUTHOR " <zoe@example.org>\t2024-09-02 10:00:00 +0200\ncommit\t" SHA
		" (patch)\n" TITLE "\n" MESSAGE "Diffstat\n" DIFF,
		"<html><table><tr><th>author</th><td>" AUTHOR
		" &lt;zoe@example.org&gt;</td></tr></table>"
		"<div class='subject'>" TITLE
		"</div><div class='msg'>The device wraps around silently.<br><br>"
		"Signed-off-by: " AUTHOR
		" &lt;zoe@example.org&gt;<br></div><div>Diffstat</div><pre>" DIFF "</pre></html>",
		"[lists]\n\nFrom\t" AUTHOR " <zoe@example.org>\nSubject\t[PATCH] " TITLE
		"\n\n" BODY,
		"Archive\n\n[PATCH v2] " TITLE "\n\n" BODY,
		NOTICE FROM_LINE
		"From: =?UTF-8?q?Zo=C3=AB=20Tester?= <zoe@example.org>\nSubject: " TITLE
		"\n\n" BODY,
		HEADERS
		"Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/plain; "
		"charset=UTF-8\n\n" BODY "--b\nContent-Type: text/x-patch\n\n" DIFF "--b--\n",
	};

	for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
		g_test_message("form %zu", i);
		assert_reads(forms[i], -1);
	}
}

static void test_encodings(void)
{
	static const char head[] =
		"From: =?ISO-8859-1?Q?Zo=EB_Tester?= <zoe@example.org>\nSubject: " TITLE
		"\nContent-Type: text/plain; charset=";
	g_autofree char *base64 = g_base64_encode((const guchar *)BODY, strlen(BODY));
	g_autofree char *latin = g_convert(BODY, -1, "ISO-8859-1", "UTF-8", NULL, NULL, NULL);
	g_autoptr(GString) printable = g_string_new(BODY),
			   windows = g_string_new("\xef\xbb\xbf" MAIL);
	g_autofree char *a = NULL, *b = NULL, *c = NULL;

	g_string_append(printable, "a = b\n");
	text_replace(printable, "=", "=3D");
	text_replace(printable, "\xc3\xab", "=C3=AB");
	text_replace(printable, "^(.{40}[a-z]{3})", "\\1=\n");
	a = g_strconcat(head, "UTF-8\nContent-Transfer-Encoding: base64\n\n", base64, "\n", NULL);
	b = g_strconcat(head, "UTF-8\nContent-Transfer-Encoding: quoted-printable\n\n",
			printable->str, NULL);
	c = g_strconcat(head, "ISO-8859-1\nContent-Transfer-Encoding: 8bit\n\n", latin, NULL);
	assert_reads(a, -1);
	assert_reads(b, -1);
	assert_reads(c, -1);
	for (int i = 0; i < 2; i++) {
		g_autofree char *ticket = g_strconcat("Please port this:\n\n", i ? a : b, NULL);

		assert_reads(ticket, -1);
	}
	crlf(windows);
	for (int big = 0; big < 2; big++) {
		gsize len;
		g_autofree char *wide = g_convert(windows->str, -1, big ? "UTF-16BE" : "UTF-16LE",
						  "UTF-8", NULL, &len, NULL);

		assert_reads(wide, len);
	}
}

static void test_damage(void)
{
	for (size_t i = 0; i < G_N_ELEMENTS(damages); i++) {
		g_autoptr(GString) text = g_string_new(MAIL);
		g_autoptr(GPtrArray) patches = NULL;
		const struct patch *patch;

		g_test_message("%s", damages[i].name);
		damages[i].inflict(text);
		patches = parse(text->str, -1);
		patch = patches->pdata[0];
		g_assert_cmpstr(patch->author_email, ==, "zoe@example.org");
		g_assert_cmpstr(patch->upstream, ==, SHA);
		g_assert_cmpstr(patch->title, ==, TITLE);
		if (damages[i].lossless)
			g_assert_cmpstr(patch->message, ==, MESSAGE);
		assert_diff(patch, DIFF);
	}
}

static void test_reply(void)
{
	g_autoptr(GString) text = g_string_new(BODY);

	text_replace(text, "^(.*)\n", "> \\1\n");
	text_replace(text, "(E2BIG;\n)", "\\1\nWhy not EINVAL?\n\n");
	g_string_prepend(text, "From: Reviewer <r@example.org>\nSubject: Re: [PATCH] " TITLE
			       "\n\nOn Monday, Z. wrote:\n");
	assert_reads(text->str, -1);
	text_replace(text, "> \\+\n", "[...]\n");
	assert_rejected(text->str, -1, "cut off");
}

static void test_notice(void)
{
	static const char *const forms[] = {
		NOTICE MAIL,
		"From x Mon Sep 17 00:00:00 2001\nFrom: <s@example.org>\nSubject: FAILED: patch\n\n" NOTICE
			MAIL,
		"From: <s@example.org>\nSubject: FAILED: patch\nContent-Type: text/plain; charset=UTF-8\n\n" NOTICE
		">" MAIL,
	};

	for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
		g_autoptr(GPtrArray) patches = parse(forms[i], -1);
		const struct patch *patch = patches->pdata[0];

		assert_is_fix(patch);
		g_assert_cmpstr(patch->series, ==, "6.1");
		g_assert_cmpstr(patch->in_reply_to, ==, "2024-ring-1@host");
		g_assert_cmpstr(patch->upstream, ==, SHA);
		g_assert_cmpuint(patch->dependencies->len, ==, 1);
		g_assert_cmpstr(patch->dependencies->pdata[0], ==,
				"fedcba987654 (\"ring: Add limits\")");
	}
}

static void test_bare_diffs(void)
{
	static const char *const forms[][2] = {
		{ DIFF, DIFF },
		{ "--- drivers/sample.c.orig\t2024-09-02 10:00:00\n+++ drivers/sample.c\t2024-09-02 10:00:01\n" HUNK,
		  DIFF },
		{ "Index: linux/drivers/sample.c\n=====\n--- linux.orig/drivers/sample.c\n+++ linux/drivers/sample.c\n" HUNK,
		  DIFF },
		{ "diff --git a/drivers/a.c b/drivers/b.c\nrename from drivers/a.c\nrename to drivers/b.c\n" },
		{ "diff --git a/drivers/n.c b/drivers/n.c\nnew file mode 100644\n--- /dev/null\n+++ b/drivers/n.c\n"
		  "@@ -0,0 +1,1 @@\n+int n;\n\\ No newline at end of file\n" },
		/* None of this is damage. */
		{ PATHS
		  "@@ -1,2 +1,3 @@\n \tp = &lt;\n+\tputs(\"<br> &amp; </div>\");\n--- i;\n+++i;\n" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
		g_autoptr(GPtrArray) patches = parse(forms[i][0], -1);

		g_assert_null(((struct patch *)patches->pdata[0])->title);
		assert_diff(patches->pdata[0], forms[i][1] ?: forms[i][0]);
	}
}

#define CHANGE(path, lines) \
	"diff --git a/" path " b/" path "\n--- a/" path "\n+++ b/" path "\n" lines

/* What damage leaves behind, an author may have written. */
static void test_intact(void)
{
	static const char *const diffs[] = {
		CHANGE("drivers/plain.c",
		       "@@ -1,3 +1,4 @@\n /*\n- * a: one\n+ * a:  one\n+ *     more\n  */\n"),
		CHANGE("drivers/plain.c",
		       "@@ -4,1 +4,2 @@\n #define A        1\n+#define B               2\n"),
		CHANGE("drivers/plain.c",
		       "@@ -4,1 +4,3 @@\n #define A        1\n+int f(int a,\n+      int b);\n"),
		CHANGE("drivers/Makefile", "@@ -1,1 +1,2 @@\n obj-y += a.o \\\n+         b.o\n"),
		CHANGE("drivers/plain.c",
		       "@@ -7,1 +7,1 @@\n-\tg();\n+\tg(\"10\xc2\xa0ms\"); /* a\xc2\xa0z */\n"),
		CHANGE("drivers/plain.c", "@@ -7,1 +7,1 @@\n-\xc2\xa0\tg();\n+\tg();\n"),
		CHANGE("drivers/plain.c",
		       "@@ -7,1 +7,1 @@\n-\tg();\n+\tg(); /* \xe2\x80\x9cso\xe2\x80\x9d */\n"),
		CHANGE("Documentation/a.rst",
		       "@@ -1,1 +1,1 @@\n-a\n+It is \xe2\x80\x9cso\xe2\x80\x9d,\xc2\xa0yes.\n"),
	};
	/* Only the index line tells this one from a patch that lost its tabs. */
	static const char spaced[] = "@@ -0,0 +1,4 @@\n+void f(void)\n+{\n+        g();\n+}\n";
	g_autofree char *id = NULL;

	g_assert_true(fs_write(
		tree, "drivers/plain.c",
		"/*\n * a: one\n */\n#define A        1\nvoid f(void)\n{\n\tg();\n}\n", -1, NULL));
	for (size_t i = 0; i < G_N_ELEMENTS(diffs); i++) {
		g_autoptr(GPtrArray) patches = parse(diffs[i], -1);

		assert_diff(patches->pdata[0], diffs[i]);
	}
	g_assert_true(fs_write(tree, "spaced", "void f(void)\n{\n        g();\n}\n", -1, NULL));
	id = run_output(tree, ARGV("git", "hash-object", "spaced"), NULL);
	for (int proven = 0; proven < 2; proven++) {
		g_autofree char *diff = g_strdup_printf(
			"diff --git a/n.c b/n.c\nnew file mode 100644\nindex 0000000..%.7s\n--- /dev/null\n+++ b/n.c\n%s",
			proven ? id : SHA, spaced);
		g_autoptr(GPtrArray) patches = parse(diff, -1);
		g_autoptr(rb_patch) mended = patch_repair(patches->pdata[0], tree, NULL);
		g_autoptr(GString) text = g_string_new(NULL);

		patch_format(mended, text);
		g_assert_nonnull(strstr(text->str, proven ? "+        g();" : "+\tg();"));
		g_assert_cmpstr(((struct patch_file *)mended->files->pdata[0])->old_blob, ==,
				"0000000");
	}
}

#define OTHER CHANGE("drivers/other.c", "@@ -1,1 +1,1 @@\n-\ta();\n+\tb();\n")
#define STAT_OF_TWO \
	"---\n drivers/sample.c | 3 +++\n drivers/other.c | 2 +-\n 2 files changed, 4 insertions(+), 1 deletion(-)\n"

static void test_cut_off(void)
{
	static const char *const short_of_diffstat[] = {
		HEADERS "\n" MESSAGE STAT_OF_TWO "\n" DIFF,
		HEADERS "\n" MESSAGE STAT_OF_TWO "\n" DIFF "diff --g",
		HEADERS "\n" MESSAGE STAT_OF_TWO "\n" OTHER "-- \n2.45.0\n",
		HEADERS "\n" MESSAGE STAT_OF_TWO " create mode 100644 x\n\nv2: reworded\n\n" DIFF,
		HEADERS "\n" MESSAGE
			"---\n a | 3 +++\n b => c | 0\n 2 files changed, 3 insertions(+)\n\n" DIFF,
		HEADERS "\n" BODY "To debug it, add:\n\n" OTHER,
	};
	g_autoptr(GPtrArray) whole = parse(HEADERS "\n" MESSAGE STAT_OF_TWO "\n" DIFF OTHER, -1);
	g_autoptr(GPtrArray) edited =
		parse(HEADERS "Message-ID: <1@example.org>\n\n" MESSAGE
			      "---\n 1 file changed, 9 insertions(+)\n\n" DIFF "-- \n2.45.0\n",
		      -1);
	g_autoptr(GPtrArray) stored = NULL;
	g_autofree char *file = fs_join(tree, "stored");

	g_assert_cmpuint(((struct patch *)whole->pdata[0])->files->len, ==, 2);
	g_assert_cmpuint(((struct patch *)edited->pdata[0])->warnings->len, ==, 1);
	for (size_t i = 0; i < G_N_ELEMENTS(short_of_diffstat); i++)
		assert_rejected(short_of_diffstat[i], -1, "diffstat");
	assert_rejected(PATHS "@@ -1 +1 @@\n-\treturn -EIO;\n+\treturn -EIN", -1, "cut off");
	assert_rejected(HEADERS "\nWith\n\n" OTHER "\n" MESSAGE STAT, -1, "no unified diff");

	/* An admin's edit of a queued fix still opens. */
	g_assert_true(fs_write(tree, "stored", short_of_diffstat[0], -1, NULL));
	stored = mail_read_stored(file, NULL);
	assert_is_fix(stored->pdata[0]);
}

static void test_ambiguous(void)
{
	/* Either a() is removed, or the blank line above it. */
	g_autoptr(GPtrArray) patches = parse(
		"--- a/drivers/x.c +++ b/drivers/x.c @@ -1,6 +1,5 @@ int f(void) x(); y(); - a(); b(); c();",
		-1);
	g_autoptr(GError) err = NULL;

	g_assert_true(fs_write(tree, "drivers/x.c", "\tx();\n\ty();\n\n\ta();\n\tb();\n\tc();\n",
			       -1, NULL));
	g_assert_null(patch_repair(patches->pdata[0], tree, &err));
	g_assert_error(err, RB_ERROR, RB_ERROR_REFUSED);
}

static void test_bad_input(void)
{
	assert_rejected("", 0, "no unified diff");
	assert_rejected(HEADERS "\n" MESSAGE, -1, "no unified diff");
	assert_rejected("\x1f\x8b\x08\0\0\0", 6, "not text");
	assert_rejected(MAIL, strstr(MAIL, "E2BIG") - MAIL, "cut off");
	assert_rejected(MAIL, strstr(MAIL, " \tif (attr->flags") - MAIL, "cut off");
	assert_rejected(PATHS "@@ -1 +1 @@\n-a\n+a =3D 1;\n", -1, "quoted-printable");
	assert_rejected(PATHS, -1, "no hunk");
	assert_rejected(HUNK, -1, "no file names");
	assert_rejected(DIFF PATHS "@@ -1 +1 @@\n-a\n+b\n", -1, "two different diffs");
	assert_rejected("diff --git a/x b/x\nGIT binary patch\n", -1, "binary");
	assert_rejected("diff --git a/x b/x\nnew file mode 120000\n", -1, "symbolic link");
}

static void test_paths(void)
{
	static const char *const paths[] = { "../x.c", "a/../x.c",    "a/drivers/../../x.c",
					     "/x.c",   "a//x.c",      "a/.git/config",
					     "a/-x.c", "\"a/x\\n.c\"" };
	g_autofree char *link = fs_join(tree, "link");
	g_autoptr(GPtrArray) patches = parse("--- a/link/sample.c\n+++ b/link/sample.c\n" HUNK, -1);
	g_autoptr(GError) err = NULL;

	for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
		g_autofree char *diff =
			g_strdup_printf("--- %s\n+++ %s\n%s", paths[i], paths[i], HUNK);

		assert_rejected(diff, -1, "inside the tree");
	}
	g_assert_cmpint(symlink("drivers", link), ==, 0);
	g_assert_null(patch_repair(patches->pdata[0], tree, &err));
	g_assert_nonnull(strstr(err->message, "symbolic link"));
}

static void assert_too_many(const char *head, const char *unit, int count, const char *reason)
{
	g_autoptr(GString) text = g_string_new(head);

	while (count--)
		g_string_append(text, unit);
	assert_rejected(text->str, -1, reason);
}

static void test_limits(void)
{
	assert_too_many(MAIL, "0123456789abcde\n", MAIL_MAX_BYTES / 16, "MiB");
	assert_too_many(MAIL, "\n", MAIL_MAX_LINES, "lines");
	assert_too_many(PATHS "@@ -1 +1 @@\n-a\n+", "b", MAIL_MAX_LINE + 1, "bytes");
	assert_too_many(PATHS, "@@ -1 +1 @@\n-a\n+b\n", MAIL_MAX_HUNKS + 1, "hunks");
	assert_too_many("A page\n", "Subject: s\n\n" DIFF, MAIL_MAX_PATCHES + 1, "patches");
	assert_too_many(PATHS "@@ -1,9000 +1,9001 @@\n+a\n", "b;\n", 9000, "too long");
}

/* It starts like a header, and is none. */
static void test_almost_header(void)
{
	g_autoptr(GPtrArray) patches = parse("A page\nSubject: s\n\nDate:x\n\n" DIFF, -1);
	const struct patch *patch = patches->pdata[0];

	g_assert_true(g_str_has_prefix(patch->message, "Date:x"));
	assert_diff(patch, DIFF);
}

static void git(const char *const *argv)
{
	auto_run run = { .dir = tree, .env = run_git_env };
	g_autoptr(GError) err = NULL;

	run_ok(&run, argv, &err);
	g_assert_no_error(err);
}

static void test_history(void)
{
	g_autofree char *file = fs_join(tree, "mail"), *id = NULL;
	g_autoptr(GString) hidden = g_string_new(MAIL);
	g_autoptr(GPtrArray) commit = NULL, without = NULL, with = NULL;

	g_assert_true(fs_write(tree, "mail", MAIL, -1, NULL));
	git(ARGV("git", "init", "-q"));
	git(ARGV("git", "config", "user.name", "Test"));
	git(ARGV("git", "config", "user.email", "test@example.org"));
	git(ARGV("git", "add", "drivers"));
	git(ARGV("git", "commit", "-qm", "base"));
	git(ARGV("git", "am", "-q", "mail"));
	id = g_strchomp(run_output(tree, ARGV("git", "rev-parse", "HEAD"), NULL));
	commit = mail_read(id, tree, NULL);
	g_assert_nonnull(commit);
	assert_is_fix(commit->pdata[0]);
	g_assert_cmpstr(((struct patch *)commit->pdata[0])->upstream, ==, id);
	g_assert_null(mail_read(id, NULL, NULL));
	g_assert_null(mail_read(SHA, tree, NULL));

	text_replace(hidden, "@example", "@...mple");
	text_replace(hidden, SHA, id);
	g_assert_true(fs_write(tree, "mail", hidden->str, -1, NULL));
	without = mail_read(file, NULL, NULL);
	g_assert_null(((struct patch *)without->pdata[0])->author_email);
	with = mail_read(file, tree, NULL);
	assert_is_fix(with->pdata[0]);
}

int main(int argc, char **argv)
{
	auto_tmpdir tmp = g_dir_make_tmp("read-XXXXXX", NULL);
	g_autofree char *sample = fs_read("tests/mail", "sample.txt", NULL);

	g_test_init(&argc, &argv, NULL);
	tree = tmp;
	g_assert_true(sample && fs_write(tree, "drivers/sample.c", sample, -1, NULL));
	g_test_add_func("/mail/read/containers", test_containers);
	g_test_add_func("/mail/read/encodings", test_encodings);
	g_test_add_func("/mail/read/damage", test_damage);
	g_test_add_func("/mail/read/reply", test_reply);
	g_test_add_func("/mail/read/notice", test_notice);
	g_test_add_func("/mail/read/bare-diffs", test_bare_diffs);
	g_test_add_func("/mail/read/intact", test_intact);
	g_test_add_func("/mail/read/cut-off", test_cut_off);
	g_test_add_func("/mail/read/ambiguous", test_ambiguous);
	g_test_add_func("/mail/read/bad-input", test_bad_input);
	g_test_add_func("/mail/read/paths", test_paths);
	g_test_add_func("/mail/read/limits", test_limits);
	g_test_add_func("/mail/read/almost-header", test_almost_header);
	g_test_add_func("/mail/read/history", test_history);
	return g_test_run();
}
