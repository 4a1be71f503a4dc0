/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_CHANGES_H
#define RB_PORT_CHANGES_H

#include "kernel/tree.h"

struct port_change {
	char *path;
	char *before; /* NULL: a new file */
	char *after; /* NULL: the file is removed */
};

/* The line of the file's first conflict marker if the change brings any, or else 0. */
int port_change_conflict(const struct port_change *change);

/* An array that owns its struct port_change. */
GPtrArray *port_changes_new(void);
/* Makes them what a fork of the tree has staged. */
void port_changes_set(GPtrArray *changes, struct tree *tree, struct tree *fork);
void port_changes_stage(const GPtrArray *changes, struct tree *tree);
/* As a git diff. */
char *port_changes_diff(const GPtrArray *changes, GError **err);

#endif
