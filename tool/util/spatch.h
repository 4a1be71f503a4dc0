/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_UTIL_SPATCH_H
#define RB_UTIL_SPATCH_H

#include "util/error.h"

/* One run of Coccinelle, in place on files of a scratch tree. It reads no #include. */
struct spatch {
	const char *dir;
	const char *script; /* the path of the .cocci file */
	const char *const *files; /* relative to dir, .c or .h; rules may span them */
	const char *macros; /* the text of more macro definitions for the parser, or NULL */
	const char *const *options; /* more of spatch's own, or NULL */
	unsigned int cpu_s; /* 0: SPATCH_CPU_S */

	GPtrArray *skipped; /* struct spatch_skipped */
};

#define SPATCH_CPU_S 60

/* The one option that a script may set for itself. It is always on here. */
#define SPATCH_HEADERS_LINE "#spatch --include-headers"

/* Code that spatch could not parse: no rule has seen it, and spatch exits 0 all the same. */
struct spatch_skipped {
	char *file;
	char *text;
};

void spatch_clear(struct spatch *spatch);
#define auto_spatch __attribute__((cleanup(spatch_clear))) struct spatch

/*
 * No match is no error. A bad script is RB_ERROR_INPUT. After a failure the files may be
 * half changed.
 */
bool spatch_run(struct spatch *spatch, GError **err);

/* The first skipped piece of code that holds this identifier, or NULL. */
const struct spatch_skipped *spatch_skipped_with(const struct spatch *spatch, const char *name);

/*
 * False for a script that could run code, read other files or set options. Ask before
 * running any script that is not the project's own.
 */
bool spatch_script_is_safe(const char *text, GError **err);

#endif
