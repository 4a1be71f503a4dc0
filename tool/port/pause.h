/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_PAUSE_H
#define RB_PORT_PAUSE_H

#include "port/job.h"

/*
 * A job that waits for a person, as one file: in git's own folder, or else at the top of the tree.
 * It has the patches, the results so far, the options, and the tree as it was at the start.
 */

char *pause_path(const char *tree);

/* The top of the tree with a merge that the current folder is in, or NULL. */
char *pause_find_tree(void);

/* The file's text. If the last outcome is a refusal, that is the one which waits. */
char *pause_write(const struct job *job);

/* Fills in the patches, the outcomes, the snapshot, and those options that were not given. */
bool pause_read(struct job *job, const char *text, GError **err);

#endif
