// SPDX-License-Identifier: GPL-2.0-only
/* The backport mail follows stable's rules, and git am makes the right commit of it. */
#include <string.h>

#include "fixture.h"
#include "mail/read.h"
#include "mail/text.h"
#include "mail/write.h"
#include "util/fs.h"
#include "util/run.h"

#define NOTE \
	"The limit is kept in another structure in this series, so the check reads it from there."

struct scene {
	char *tree;
	GPtrArray *patches, *warnings;
	struct backport backport;
};

static char *git(const struct scene *scene, const char *const *argv)
{
	g_autoptr(GError) err = NULL;
	char *out = run_output(scene->tree, argv, &err);

	g_assert_no_error(err);
	return out;
}

static void scene_set_up(struct scene *scene, gconstpointer mail)
{
	g_autofree char *sample = fs_read("tests/mail", "sample.txt", NULL);

	scene->tree = g_dir_make_tmp("write-XXXXXX", NULL);
	g_assert_true(fs_write(scene->tree, "drivers/sample.c", sample, -1, NULL));
	g_assert_true(fs_write(scene->tree, "Makefile", "VERSION = 6\nPATCHLEVEL = 1\n", -1, NULL));
	g_free(git(scene, ARGV("git", "init", "-q")));
	g_free(git(scene, ARGV("git", "config", "user.name", "Back Porter")));
	g_free(git(scene, ARGV("git", "config", "user.email", "bp@example.org")));
	g_free(git(scene, ARGV("git", "add", ".")));
	g_free(git(scene, ARGV("git", "commit", "-qm", "base")));
	scene->patches = mail_parse("mail", mail, strlen(mail), NULL);
	scene->warnings = g_ptr_array_new_with_free_func(g_free);
	scene->backport = (struct backport){ .patch = scene->patches->pdata[0],
					     .diff = DIFF,
					     .tree = scene->tree };
}

static void scene_tear_down(struct scene *scene, G_GNUC_UNUSED gconstpointer mail)
{
	fs_tmpdir_clear(&scene->tree);
	g_ptr_array_unref(scene->patches);
	g_ptr_array_unref(scene->warnings);
}

static char *written(struct scene *scene)
{
	g_autoptr(GError) err = NULL;
	char *mail = mail_write(&scene->backport, scene->warnings, &err);

	g_assert_no_error(err);
	return mail;
}

static void assert_blocked(struct scene *scene, const char *remedy)
{
	g_autoptr(GError) err = NULL;

	g_assert_null(mail_write(&scene->backport, NULL, &err));
	g_assert_error(err, RB_ERROR, RB_ERROR_INPUT);
	g_assert_nonnull(strstr(err->message, remedy));
}

static void test_git_am(struct scene *scene, G_GNUC_UNUSED gconstpointer data)
{
	g_autofree char *mail = NULL, *commit = NULL, *source = NULL;

	scene->backport.notes = (const char *const[]){ NOTE, NULL };
	scene->backport.signoff = true;
	mail = written(scene);
	g_assert_nonnull(strstr(mail, "\nSubject: [PATCH 6.1.y] ring: "));
	g_assert_nonnull(strstr(mail, "\nIn-Reply-To: <2024-ring-1@host>\n"));
	g_assert_cmpuint(scene->warnings->len, ==, 0);
	g_assert_true(fs_write(scene->tree, "mail", mail, -1, NULL));
	g_free(git(scene, ARGV("git", "am", "-q", "mail")));
	commit = git(scene, ARGV("git", "log", "-1", "--format=%an <%ae>%n%aD%n%B"));
	g_assert_cmpstr(commit, ==,
			AUTHOR
			" <zoe@example.org>\nMon, 2 Sep 2024 10:00:00 +0200\n" TITLE
			"\n\ncommit " SHA " upstream.\n\n" MESSAGE
			"[ The limit is kept in another structure in this series, so the check\n"
			"  reads it from there. ]\n"
			"Signed-off-by: Back Porter <bp@example.org>\n\n");
	source = fs_read(scene->tree, "drivers/sample.c", NULL);
	g_assert_nonnull(strstr(source, "\t\treturn -E2BIG;\n"));
}

static void test_signoff_on_request(struct scene *scene, G_GNUC_UNUSED gconstpointer data)
{
	g_autofree char *mail = written(scene);

	g_assert_null(strstr(mail, "Back Porter"));
	g_free(git(scene, ARGV("git", "config", "--unset", "user.email")));
	scene->backport.signoff = true;
	assert_blocked(scene, "user.email");
}

static void test_other_series(struct scene *scene, G_GNUC_UNUSED gconstpointer data)
{
	g_autofree char *mail = NULL;

	g_assert_true(
		fs_write(scene->tree, "Makefile", "VERSION = 5\nPATCHLEVEL = 10\n", -1, NULL));
	scene->backport.number = 2;
	scene->backport.total = 3;
	mail = written(scene);
	g_assert_nonnull(strstr(mail, "\nSubject: [PATCH 5.10.y 2/3] ring: "));
	g_assert_null(strstr(mail, "In-Reply-To"));
	g_assert_cmpuint(scene->warnings->len, ==, 1);
}

static void test_hidden_address(struct scene *scene, G_GNUC_UNUSED gconstpointer data)
{
	g_autofree char *partly = NULL, *whole = NULL;

	assert_blocked(scene, "--author");
	scene->backport.author = "Ann <ann@...ple.org>";
	assert_blocked(scene, "--author");

	scene->backport.author = "ann@example.org";
	partly = written(scene);
	g_assert_nonnull(strstr(partly, "\nFrom: Ann <ann@example.org>\n"));
	g_assert_nonnull(strstr(partly, "\nSigned-off-by: Ann <ann@example.org>\n[ "));
	g_assert_nonnull(strstr(partly, "Bob"));
	g_assert_null(strstr(partly, "protected"));

	scene->backport.author = "Ann <ann@example.org>, Bob <bob@example.org>";
	whole = written(scene);
	g_assert_nonnull(strstr(whole, "\nAcked-by: Bob <bob@example.org>\n---\n"));
}

static void test_quoted_diff(struct scene *scene, G_GNUC_UNUSED gconstpointer data)
{
	g_autofree char *mail = written(scene), *commit = NULL;

	g_assert_true(fs_write(scene->tree, "mail", mail, -1, NULL));
	g_free(git(scene, ARGV("git", "am", "-q", "mail")));
	commit = git(scene, ARGV("git", "show", "--name-only", "--format=%an%n%b"));
	g_assert_cmpstr(
		commit, ==,
		"Bo Li (Acme)\nBefore\n ---\n\n> --- /dev/null\n> +++ b/aid.c\n> @@ -0,0 +1 @@\n> +int aid;\n\n"
		"Signed-off-by: Bo Li <bo@example.org>\n\n\ndrivers/sample.c\n");
}

static void test_bare_diff(struct scene *scene, G_GNUC_UNUSED gconstpointer data)
{
	assert_blocked(scene, "title");
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name, *mail;
		void (*run)(struct scene *scene, gconstpointer data);
	} tests[] = {
		{ "/mail/write/git-am", NOTICE MAIL, test_git_am },
		{ "/mail/write/signoff-on-request", MAIL, test_signoff_on_request },
		{ "/mail/write/other-series", NOTICE MAIL, test_other_series },
		{ "/mail/write/hidden-address",
		  "From: Ann <ann@...ple.org>\nSubject: A fix\n\nWhy.\n\nSigned-off-by: Ann <ann@...ple.org>\n"
		  "Acked-by: Bob <[email protected]>\n---\n" DIFF,
		  test_hidden_address },
		{ "/mail/write/quoted-diff",
		  "From: Bo Li (Acme) <bo@example.org>\nSubject: [PATCH] A fix\n\nBefore\n---\n\n"
		  "--- /dev/null\n+++ b/aid.c\n@@ -0,0 +1 @@\n+int aid;\n\n"
		  "Signed-off-by: Bo Li <bo@example.org>\n---\n" DIFF,
		  test_quoted_diff },
		{ "/mail/write/bare-diff", DIFF, test_bare_diff },
	};

	for (const char *const *e = run_git_env; *e; e++) {
		g_auto(GStrv) pair = g_strsplit(*e, "=", 2);

		pair[1] ? (void)g_setenv(pair[0], pair[1], TRUE) : g_unsetenv(pair[0]);
	}
	for (const char *const *name = ARGV("EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL");
	     *name; name++)
		g_unsetenv(*name);
	g_test_init(&argc, &argv, NULL);
	for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
		g_test_add(tests[i].name, struct scene, tests[i].mail, scene_set_up, tests[i].run,
			   scene_tear_down);
	return g_test_run();
}
