/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_MEND_UNWRAP_H
#define RB_MAIL_MEND_UNWRAP_H

#include "util/error.h"

/* What had been done to the text as a whole. */
enum wrapping {
	WRAP_HTML = 1 << 0,
	WRAP_ENTITIES = 1 << 1,
	WRAP_QUOTED = 1 << 2,
	WRAP_SPACES = 1 << 3,
	WRAP_PUNCTUATION = 1 << 4,
	WRAP_FOLDED = 1 << 5,
	WRAP_LAST = WRAP_FOLDED,
};

/* Undoes what needs no source to undo, and returns the set of what that was. */
unsigned int unwrap(GString *text);

/* A sentence for the user. */
const char *unwrap_describe(enum wrapping wrapping);

#endif
