// SPDX-License-Identifier: GPL-2.0-only
/* Child processes, and what the tool asks of a folder: is it git, and which release. */
#include <string.h>

#include "kernel/git.h"
#include "kernel/manifest.h"
#include "kernel/release.h"
#include "util/fs.h"
#include "util/run.h"

static void test_cpu_limit(void)
{
	auto_run run = { .cpu_s = 1 };
	g_autoptr(GError) err = NULL;

	/* Waiting, as on a loaded machine, does not count. */
	g_assert_true(run_ok(&run, ARGV("sleep", "1.2"), NULL));
	g_assert_false(run_wait(&run, ARGV("sh", "-c", "while :; do :; done"), &err));
	g_assert_error(err, RB_ERROR, RB_ERROR_TIMEOUT);
}

static void test_input(void)
{
	g_autofree char *text = g_strnfill(1 << 20, 'x');
	g_autoptr(GString) input = g_string_new(text);
	auto_run run = { .input = input };

	g_assert_true(run_ok(&run, ARGV("cat"), NULL));
	g_assert_true(g_string_equal(run.out, input));
	g_assert_true(run_wait(&run, ARGV("sh", "-c", "echo unread >&2; exit 3"), NULL));
	g_assert_cmpint(run.status, ==, 3);
	g_assert_cmpstr(run.err->str, ==, "unread\n");
}

static void test_is_git(void)
{
	static const char *const names[] = { "work", "bare", "work/inner", "work/fake", "." };
	auto_tmpdir tmp = g_dir_make_tmp("git-XXXXXX", NULL);
	auto_run run = { .dir = tmp, .env = run_git_env };

	g_assert_true(run_ok(&run, ARGV("git", "init", "work"), NULL));
	g_assert_true(run_ok(&run, ARGV("git", "init", "--bare", "bare"), NULL));
	g_assert_true(fs_write(tmp, "work/inner/objects/a", "", -1, NULL));
	g_assert_true(fs_write(tmp, "work/inner/HEAD", "", -1, NULL));
	g_assert_true(fs_write(tmp, "work/fake/.git/a", "", -1, NULL));
	for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
		g_autofree char *dir = fs_join(tmp, names[i]);

		g_assert_cmpint(git_is_top(dir), ==, i < 2);
	}
}

static void test_release(void)
{
	auto_tmpdir tmp = g_dir_make_tmp("release-XXXXXX", NULL);
	g_autoptr(Tree) tree = tree_open(tmp, NULL);
	g_autofree char *plain = NULL, *full = NULL;
	int major, minor;

	g_assert_null(folder_release(tmp));
	g_assert_true(fs_write(
		tmp, "Makefile",
		"# A comment\nVERSION = 5\nPATCHLEVEL = 14\nSUBLEVEL = 0\nEXTRAVERSION =\n", -1,
		NULL));
	g_assert_true(fs_write(tmp, "Makefile.rhelver", "RHEL_MAJOR = 9\nRHEL_RELEASE = 427.13.1\n",
			       -1, NULL));
	plain = tree_release(tree);
	full = folder_release(tmp);
	g_assert_cmpstr(plain, ==, "5.14.0");
	g_assert_cmpstr(full, ==, "5.14.0-427.13.1");
	g_assert_true(tree_series(tree, &major, &minor));
	g_assert_cmpint(major * 100 + minor, ==, 514);
}

static void test_macros(void)
{
	g_autofree char *macros = NULL;

	g_setenv("RDMA_BACKPORT_DATA", ".", TRUE);
	macros = manifest_spatch_macros();
	g_assert_nonnull(strstr(macros, "#define MLX5_DECLARE_FLOW_ACT("));
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/plumbing/cpu-limit", test_cpu_limit);
	g_test_add_func("/plumbing/input", test_input);
	g_test_add_func("/plumbing/is-git", test_is_git);
	g_test_add_func("/plumbing/release", test_release);
	g_test_add_func("/plumbing/macros", test_macros);
	return g_test_run();
}
