/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_SOURCE_H
#define RB_MAIL_SOURCE_H

#include "util/error.h"

/* A file of the target tree, for finding lines whatever their white space. */
struct source {
	char **lines;
	GArray *filled; /* int: the number in lines of each that is not blank */
	GArray *keys; /* guint: source_key() of each of those */
	GHashTable *known; /* the keys, and each one's source_pair() with 0 for a blank neighbour */
	GHashTable
		*pairs; /* source_pair() of each two in a row: bit n if n blank lines part them */
};

struct source *source_new(const char *text);
void source_free(struct source *source);
typedef struct source rb_source;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rb_source, source_free)

/* A hash of the text without its white space. Pass 0, or a key to go on from. */
guint source_key(guint key, const char *text);
guint source_pair(guint first, guint second);
bool source_knows(const struct source *source, guint key);

/* The fewest blank lines, from least up, that part these two where they follow, or -1. */
int source_gap(const struct source *source, guint first, guint second, int least);

#endif
