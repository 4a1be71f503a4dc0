// SPDX-License-Identifier: GPL-2.0-only
#include "util/run.h"

#include <errno.h>
#include <gio/gio.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#define GIT_PLACES \
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"

const char *const run_git_user_env[] = { GIT_PLACES, NULL };

const char *const run_git_env[] = { "GIT_CONFIG_NOSYSTEM=1",
				    "HOME=/nonexistent",
				    "XDG_CONFIG_HOME",
				    "GIT_CONFIG_GLOBAL",
				    "GIT_CONFIG_COUNT",
				    "GIT_CONFIG_PARAMETERS",
				    GIT_PLACES,
				    "GIT_EXTERNAL_DIFF",
				    "GIT_DIFF_OPTS",
				    NULL };

void run_clear(struct run *run)
{
	if (run->out)
		g_string_free(run->out, TRUE);
	if (run->err)
		g_string_free(run->err, TRUE);
	run->out = run->err = NULL;
}

static void child_setup(gpointer data)
{
	const struct run *run = data;
	struct rlimit stack;

	signal(SIGPIPE, SIG_DFL);
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	if (run->cpu_s) {
		/* SIGXCPU comes first, and would dump a core into the tree. */
		setrlimit(RLIMIT_CPU, &(struct rlimit){ run->cpu_s, run->cpu_s + 1 });
		setrlimit(RLIMIT_CORE, &(struct rlimit){ 0, 0 });
	}
	if (run->big_stack && !getrlimit(RLIMIT_STACK, &stack)) {
		stack.rlim_cur = stack.rlim_max;
		setrlimit(RLIMIT_STACK, &stack);
	}
}

static char **child_env(const struct run *run)
{
	char **env = g_environ_setenv(g_get_environ(), "LC_ALL", "C", TRUE);

	for (const char *const *e = run->env; e && *e; e++) {
		g_auto(GStrv) pair = g_strsplit(*e, "=", 2);

		env = pair[1] ? g_environ_setenv(env, pair[0], pair[1], TRUE) :
				g_environ_unsetenv(env, pair[0]);
	}
	return env;
}

/* A file, not a pipe: a child that ends before it has read all is then no failure of ours. */
static int input_open(const GString *input)
{
	FILE *file = tmpfile();
	int fd = -1;

	if (!file)
		return -1;
	if (fwrite(input->str, 1, input->len, file) == input->len && !fseek(file, 0, SEEK_SET))
		fd = dup(fileno(file));
	fclose(file);
	return fd;
}

static GSubprocess *start(struct run *run, const char *const *argv, GError **err)
{
	g_autoptr(GSubprocessLauncher) launcher = g_subprocess_launcher_new(
		G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
	g_auto(GStrv) env = child_env(run);
	g_autoptr(GError) why = NULL;
	GSubprocess *child;

	if (run->input) {
		int fd = input_open(run->input);

		if (fd < 0) {
			g_set_error(err, RB_ERROR, RB_ERROR_SYSTEM,
				    "cannot write a temporary file for %s: %s", argv[0],
				    g_strerror(errno));
			return NULL;
		}
		g_subprocess_launcher_take_stdin_fd(launcher, fd);
	}
	g_subprocess_launcher_set_environ(launcher, env);
	if (run->dir)
		g_subprocess_launcher_set_cwd(launcher, run->dir);
	g_subprocess_launcher_set_child_setup(launcher, child_setup, run, NULL);
	child = g_subprocess_launcher_spawnv(launcher, argv, &why);
	if (g_error_matches(why, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
		g_set_error(err, RB_ERROR, RB_ERROR_SYSTEM, "%s is not installed.", argv[0]);
	else if (why)
		g_set_error(err, RB_ERROR, RB_ERROR_SYSTEM, "cannot run %s: %s", argv[0],
			    why->message);
	return child;
}

static void append_bytes(GString *to, GBytes *bytes)
{
	g_string_append_len(to, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

static double children_cpu_s(void)
{
	struct rusage used;

	getrusage(RUSAGE_CHILDREN, &used);
	return (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
	       (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

bool run_wait(struct run *run, const char *const *argv, GError **err)
{
	double before = children_cpu_s();
	g_autoptr(GBytes) out = NULL, messages = NULL;
	g_autoptr(GSubprocess) child = NULL;

	run_clear(run);
	run->out = g_string_new(NULL);
	run->err = g_string_new(NULL);
	child = start(run, argv, err);
	if (!child || !g_subprocess_communicate(child, NULL, NULL, &out, &messages, err))
		return false;
	append_bytes(run->out, out);
	append_bytes(run->err, messages);
	run->status = g_subprocess_get_if_exited(child) ? g_subprocess_get_exit_status(child) :
							  128 + g_subprocess_get_term_sig(child);
	/* If the limit ended a grandchild, such as make's compiler, only the time used tells. */
	if (run->cpu_s && run->status &&
	    (run->status == 128 + SIGXCPU || children_cpu_s() - before >= run->cpu_s))
		return fail(err, RB_ERROR_TIMEOUT, "%s did not finish in %u s of CPU time.",
			    argv[0], run->cpu_s);
	return true;
}

bool run_ok(struct run *run, const char *const *argv, GError **err)
{
	if (!run_wait(run, argv, err))
		return false;
	return !run->status || fail(err, RB_ERROR_SYSTEM, "%s exited with %d: %s", argv[0],
				    run->status, g_strchomp(run->err->str));
}

char *run_output(const char *dir, const char *const *argv, GError **err)
{
	auto_run run = { .dir = dir };

	return run_ok(&run, argv, err) ? g_strdup(run.out->str) : NULL;
}
