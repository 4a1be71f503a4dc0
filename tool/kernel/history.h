/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_KERNEL_HISTORY_H
#define RB_KERNEL_HISTORY_H

#include "util/error.h"

/* Questions to a git repository. With no repository, or no answer in time, each gives NULL. */
struct history {
	const char *dir; /* NULL: there is none */
	const char *rev; /* NULL: HEAD */
};

/* The text of a file, by the abbreviated id that a diff's index line gives. */
char *history_blob(const struct history *history, const char *id);

/*
 * The id of a commit below rev that is this upstream commit: itself, a backport that names
 * it, or one with its title. id or title may be NULL. One that was reverted since does not count.
 */
char *history_find(const struct history *history, const char *id, const char *title);

/* The change that a commit makes, as a diff. It need not be below rev. A root commit has none. */
char *history_diff(const struct history *history, const char *id);

/* 'id ("title")' of the commit that brought a name into a file. */
char *history_origin(const struct history *history, const char *path, const char *name);

/* Whether rev has this file or folder, checked out or not. */
bool history_has_path(const struct history *history, const char *path);

#endif
