/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_ADAPT_RUN_H
#define RB_ADAPT_RUN_H

#include "c/code.h"
#include "util/spatch.h"

/* Every rule whose name starts so has to match. */
#define RULE_PREFIX "hunk"
/* A virtual rule that is set here, for a script that declares it. */
#define SCRIPT_OWN_RUN "with_diff"

/*
 * Runs rules of our own on a piece of C. The caller sets the limit and the options. That spatch
 * rejects them is RB_ERROR_REFUSED; that it cannot run at all is not.
 */
struct code *run_on_text(struct spatch *spatch, const char *script, const char *source,
			 GError **err);

/*
 * Runs anyone's script on those of the files that the fork has, and stages them. RB_ERROR_REFUSED
 * if a rule that has to match does not, or spatch skipped code that one might have matched.
 */
bool run_on_files(struct tree *fork, const char *script, const GPtrArray *paths, GError **err);

/* layout.c: spatch's result, with the comments and layout of the model where their code agrees. */
char *layout_follow(const struct code *result, const struct code *model);

#endif
