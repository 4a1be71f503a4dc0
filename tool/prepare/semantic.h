/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PREPARE_SEMANTIC_H
#define RB_PREPARE_SEMANTIC_H

#include "kernel/tree.h"
#include "prepare/fix.h"

enum semantic_state {
	SEMANTIC_NOT_AFFECTED,
	SEMANTIC_PRESENT,
	SEMANTIC_WANTED
};

/* What a semantic patch's header says of the tree, and where it saw that. Runs no spatch. */
enum semantic_state semantic_recognise(const struct fix *fix, struct tree *tree, char **evidence);

#endif
