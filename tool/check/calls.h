/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CHECK_CALLS_H
#define RB_CHECK_CALLS_H

#include "c/code.h"

/* What a call does, as far as the kernel's habits of naming tell. */

enum call_kind {
	CALL_OTHER,
	CALL_LOCK,
	CALL_MAYBE_LOCK, /* it can fail */
	CALL_UNLOCK,
	CALL_ALLOCATE, /* plain memory */
	CALL_FREE,
	CALL_UNDO, /* any other clean-up */
};

/* Of the call whose name is at this token; CALL_OTHER if it is no call. */
enum call_kind call_kind_at(const struct code *code, int token);

/* The lock that a call takes or gives back. Interned. */
const char *call_lock(const struct code *code, int token);

/* The whole call without white space. Interned. */
const char *call_text(const struct code *code, int token);

/* Whether the one function's name reads as the undoing of the other's. */
bool call_undoes(const char *undo, const char *name);

#endif
