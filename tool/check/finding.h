/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CHECK_FINDING_H
#define RB_CHECK_FINDING_H

#include "check/fault.h"
#include "check/paths.h"

/*
 * Each search is rough, so it runs on the function before and after the fix, and only a finding
 * that occurs more often afterwards is a fault.
 */
struct flow {
	const struct check *check;
	const struct code *code;
	const struct graph *graph;
	const struct flow *other; /* the function on the other side of the fix */
	bool is_new;
	GHashTable *findings; /* "name\nsentence" to the set of nodes where it was found */
	bool gave_up;
};

void flow_find(struct flow *flow, const struct node *node, const char *name, const char *why);

/* How often the call with this text is made. */
int flow_count_calls(const struct flow *flow, const char *text);

#endif
