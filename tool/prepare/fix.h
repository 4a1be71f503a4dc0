/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PREPARE_FIX_H
#define RB_PREPARE_FIX_H

#include "mail/patch.h"

/* One entry of a queue: a plain patch, or a semantic patch under its header. */
struct fix {
	char *id;
	char *title;
	char *file; /* that it was read from */
	GPtrArray *paths; /* char *: what it changes */
	struct patch *patch; /* NULL for a semantic patch, which has the rest */
	char *cocci;
	GPtrArray *affects, *faulty,
		*present; /* GRegex *, for code without comments and white space */
	GPtrArray *needs; /* char *: names that the kernel must have */
};

/* An empty array that owns the fixes put into it. */
GPtrArray *fix_array_new(void);

/* Takes the patch over. Without an upstream id, the fix is named after its change. */
struct fix *fix_from_patch(struct patch *patch);

/* Each appends to fixes. A folder's files are taken in the order of their names. */
bool fix_read_cocci(GPtrArray *fixes, const char *file, GError **err);
bool fix_read_folder(GPtrArray *fixes, const char *folder, GError **err);

bool fix_same_change(const struct fix *a, const struct fix *b);

/* The text of its file in a queue. */
char *fix_format(const struct fix *fix);

#endif
