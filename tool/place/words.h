/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PLACE_WORDS_H
#define RB_PLACE_WORDS_H

#include "c/code.h"

/* The three-way merge of one statement. */

struct version {
	const struct code *code;
	const struct unit *unit;
	int shift; /* columns to indent its rows by */
};

enum words_result {
	WORDS_MERGED,
	WORDS_PRESENT, /* the tree has every change already */
	WORDS_CONFLICT,
};

/* Appends the tree's statement with the change from old to new, in whole rows. out may be NULL. */
enum words_result words_merge(struct version old, struct version new, struct version tree,
			      GString *out);

/* Appends the statement's rows. */
void words_copy(struct version version, GString *out);

/* The statement's rows with the tokens of another text, but its own comments and layout. */
char *words_restyle(const struct code *code, const struct unit *unit, const struct code *other,
		    int first, int end);

#endif
