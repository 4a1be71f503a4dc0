/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_C_GRAPH_H
#define RB_C_GRAPH_H

#include "c/code.h"

/* The flow of control in one function. Node 0 is its start. */

enum node_kind {
	NODE_PLAIN,
	NODE_TEST, /* one operand of a condition, without "!", "&&" and "||" */
	NODE_CHOICE, /* a case, an #if or an iterator: either way can be taken */
	NODE_GOTO,
	NODE_RETURN, /* the closing brace too */
};

#define NOWHERE (-1)

struct node {
	enum node_kind kind;
	int first, end; /* tokens */
	int next[2]; /* if false or with no choice, and if true */
	int guard; /* the token "if" or "else" that it stands right under, or -1 */
	bool reached; /* from the start, given that "if (0)" is never taken */
	bool misleads; /* it is indented as if the statement above were its guard too */
};

typedef struct graph {
	const struct code *code;
	struct node *nodes;
	int len;
} Graph;

/* NULL if it is no whole function, or macros and conditionals hide its structure. */
struct graph *graph_new(const struct code *code, const struct item *item);
void graph_free(struct graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_free)

/* Whether the token is in a statement that can never run. */
bool graph_is_dead(const struct graph *graph, int token);

#endif
