/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_SMPL_H
#define RB_PORT_SMPL_H

#include "port/edit.h"

/* Every inferred rule is named so, and must match when the script is passed back in. */
#define SMPL_RULE_PREFIX "hunk"

/*
 * Rules, without their name line, that turn one text of a function or structure into another:
 * the tightest first, each more general than the last. NULL if the difference leaves a block
 * open, so that it needs the next edit too; empty if SmPL cannot say it.
 */
GPtrArray *smpl_infer(const struct code *before, const struct code *after);

/* A rule for an edit that has no place, as upstream has it, for someone to adapt. */
char *smpl_draft(const struct edit *edit);

#endif
