/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_MEND_LOOKUP_H
#define RB_MAIL_MEND_LOOKUP_H

#include "util/error.h"

/* A file of the target tree, for finding lines whatever their white space. */
struct lookup {
	char **lines;
	GArray *filled; /* int: the number in lines of each that is not blank */
	GArray *keys; /* guint: lookup_key() of each of those */
	GHashTable *known; /* the keys, and each one's lookup_pair() with 0 for a blank neighbour */
	GHashTable
		*pairs; /* lookup_pair() of each two in a row: bit n if n blank lines part them */
};

struct lookup *lookup_new(const char *text);
void lookup_free(struct lookup *source);
typedef struct lookup rb_lookup;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rb_lookup, lookup_free)

/* A hash of the text without its white space. Pass 0, or a key to go on from. */
guint lookup_key(guint key, const char *text);
guint lookup_pair(guint first, guint second);
bool lookup_knows(const struct lookup *source, guint key);

/* The fewest blank lines, from least up, that part these two where they follow, or -1. */
int lookup_gap(const struct lookup *source, guint first, guint second, int least);

#endif
