/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_UTIL_RUN_H
#define RB_UTIL_RUN_H

#include "util/error.h"

#define ARGV(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* One child process. No shell is involved, and its messages are in the C locale. */
struct run {
	const char *dir; /* NULL: the current one */
	const char *const *env; /* NAME=value sets, NAME alone unsets */
	const GString *input; /* NULL: empty */
	unsigned int cpu_s; /* a limit on CPU time, so that load changes no result; 0: none */
	bool big_stack; /* lift the stack limit as far as allowed; spatch needs it */

	int status; /* the exit status, or 128 plus the signal */
	GString *out;
	GString *err;
};

void run_clear(struct run *run);
#define auto_run __attribute__((cleanup(run_clear))) struct run

/* False only if the program could not start or ran out of time. */
bool run_wait(struct run *run, const char *const *argv, GError **err);

/* Also false, with the program's own message, if it exits with anything but 0. */
bool run_ok(struct run *run, const char *const *argv, GError **err);

/* The standard output of a program that must succeed, or NULL. */
char *run_output(const char *dir, const char *const *argv, GError **err);

/* For .env: cuts git off from the user's configuration and GIT_DIR. */
extern const char *const run_git_env[];

/* For .env: keeps that configuration, but has git look for the repository in .dir. */
extern const char *const run_git_user_env[];

#endif
