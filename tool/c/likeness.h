/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_C_LIKENESS_H
#define RB_C_LIKENESS_H

#include "c/code.h"

/* How much two statements have in common, in percent. 100 means the same tokens. */
int unit_likeness(const struct code *a, const struct unit *u, const struct code *b,
		  const struct unit *v);

/* For each token of u, the one of v that it became, counted from v's first, or -1. */
int *unit_match_tokens(const struct code *a, const struct unit *u, const struct code *b,
		       const struct unit *v);

/* For each statement of a, the same in b or -1. */
int *code_match_statements(const struct code *a, const struct code *b);

/* The token of the first function that the statement calls, or -1. */
int unit_callee(const struct code *code, const struct unit *unit);

/* Whether the statement only prints a message. */
bool unit_is_message(const struct code *code, const struct unit *unit);

#endif
