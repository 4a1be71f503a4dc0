/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CHECK_PATHS_H
#define RB_CHECK_PATHS_H

#include "c/graph.h"

/*
 * Follows every path through a function with a small state. A condition that is tested twice
 * goes the same way both times, unless something in it was assigned in between.
 */
typedef struct paths Paths;

/* With wary, any call may change what a condition reads through a pointer. */
struct paths *paths_new(const struct graph *graph, bool wary);
void paths_free(struct paths *paths);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Paths, paths_free)

/* Returns the state after a node that is left by this edge, from 0 to 7. Paths start with 0. */
typedef int (*paths_step)(const struct node *node, bool which, int state, void *data);

/* False if there are too many paths to follow. */
bool paths_walk(const struct paths *paths, paths_step step, void *data);

/* The tokens that a test asks to be true, without any "!= NULL". True if it asks the opposite. */
bool paths_subject(const struct code *code, const struct node *test, int *first, int *end);

#endif
