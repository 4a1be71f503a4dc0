// SPDX-License-Identifier: GPL-2.0-only
#include "util/run.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

const char *const run_git_env[] = { "GIT_CONFIG_NOSYSTEM=1",
				    "HOME=/nonexistent",
				    "XDG_CONFIG_HOME",
				    "GIT_CONFIG_GLOBAL",
				    "GIT_CONFIG_COUNT",
				    "GIT_DIR",
				    "GIT_WORK_TREE",
				    "GIT_INDEX_FILE",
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
	/* A group of its own, so that a time-out also ends its children. */
	if (run->timeout_s)
		setpgid(0, 0);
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

static void pipe_close(struct pollfd *p)
{
	if (p->fd >= 0)
		close(p->fd);
	p->fd = -1;
}

static void pipe_read(struct pollfd *p, GString *to)
{
	char buf[65536];
	ssize_t n;

	if (!p->revents)
		return;
	n = read(p->fd, buf, sizeof(buf));
	if (n > 0)
		g_string_append_len(to, buf, n);
	else if (!n || errno != EINTR)
		pipe_close(p);
}

static void pipe_write(struct pollfd *p, const GString *from, size_t *done)
{
	ssize_t n;

	if (!p->revents || !from)
		return;
	n = write(p->fd, from->str + *done, from->len - *done);
	if (n > 0)
		*done += n;
	if (*done == from->len || (n < 0 && errno != EINTR && errno != EAGAIN))
		pipe_close(p);
}

/* Feeds and drains the child until it closes its output. False on a time-out. */
static bool pump(struct run *run, struct pollfd fds[3])
{
	gint64 end = g_get_monotonic_time() + (gint64)run->timeout_s * G_USEC_PER_SEC;
	size_t written = 0;

	while (fds[1].fd >= 0 || fds[2].fd >= 0) {
		gint64 left = (end - g_get_monotonic_time()) / 1000;

		if (run->timeout_s && left <= 0)
			return false;
		if (poll(fds, 3, run->timeout_s ? (int)left : -1) <= 0)
			continue;
		pipe_write(&fds[0], run->input, &written);
		pipe_read(&fds[1], run->out);
		pipe_read(&fds[2], run->err);
	}
	return true;
}

bool run_wait(struct run *run, const char *const *argv, GError **err)
{
	struct pollfd fds[3] = { { -1, POLLOUT, 0 }, { -1, POLLIN, 0 }, { -1, POLLIN, 0 } };
	g_auto(GStrv) env = child_env(run);
	g_autoptr(GError) why = NULL;
	bool in_time;
	int status = 0;
	GPid pid;

	run_clear(run);
	run->out = g_string_new(NULL);
	run->err = g_string_new(NULL);
	signal(SIGPIPE, SIG_IGN);
	if (!g_spawn_async_with_pipes(run->dir, (char **)argv, env,
				      G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, child_setup,
				      run, &pid, run->input ? &fds[0].fd : NULL, &fds[1].fd,
				      &fds[2].fd, &why)) {
		if (g_error_matches(why, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
			return fail(err, RB_ERROR_SYSTEM, "%s is not installed.", argv[0]);
		return fail(err, RB_ERROR_SYSTEM, "cannot run %s: %s", argv[0], why->message);
	}
	if (run->input)
		fcntl(fds[0].fd, F_SETFL, O_NONBLOCK);
	in_time = pump(run, fds);
	if (!in_time)
		kill(-pid, SIGKILL);
	for (int i = 0; i < 3; i++)
		pipe_close(&fds[i]);
	while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
		;
	run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
	return in_time ||
	       fail(err, RB_ERROR_TIMEOUT, "%s did not finish in %u s.", argv[0], run->timeout_s);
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
