/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CHECK_COMPILE_H
#define RB_CHECK_COMPILE_H

#include "kernel/tree.h"

enum compile_outcome {
	COMPILE_CLEAN,
	COMPILE_FAULTY, /* there are new errors or warnings */
	COMPILE_BROKEN, /* it does not compile without the change either */
};

struct compilation {
	enum compile_outcome outcome;
	GPtrArray
		*sources; /* those that were compiled; the last one is what the outcome is about */
	GPtrArray *messages;
};

/*
 * Compiles the objects that a fork's changes touch, outside the tree and kdir. The caller makes
 * the two arrays, which free their strings.
 */
bool compile_changes(struct compilation *compilation, struct tree *tree, struct tree *fork,
		     const char *kdir, GError **err);

#endif
