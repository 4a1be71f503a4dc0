/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_ADAPT_KINDS_H
#define RB_ADAPT_KINDS_H

#include "adapt/spelling.h"

/* A name with its members and any "&" before it, or a pair of round brackets, or one token. */
struct term {
	const struct code *code;
	int first, end;
	enum {
		TERM_TOKEN,
		TERM_CHAIN,
		TERM_BRACKETS,
		TERM_REST, /* any tokens: what is left of a pair when its terms do not go together */
	} kind;
};

/*
 * A kind of difference in spelling. To add one, write a function of either type and put it in
 * the table at the end of its file. Each calls spelling_add().
 */
struct kind {
	/* Upstream has one term where the tree has the other. True if both say the same. */
	bool (*from_pair)(const struct site *site, const struct term *ours,
			  const struct term *theirs);
	/* Added code has this token, which may not suit the tree's declarations. */
	void (*from_tree)(const struct site *site, int token);
};

/* Each table ends with an empty entry. */
extern const struct kind name_kinds[], call_kinds[], idiom_kinds[];

/* learn.c: whether two runs of tokens say the same, learning how they differ. */
bool terms_agree(const struct site *site, int first, int end, int their_first, int their_end);

static inline const char *term_text(const struct term *term)
{
	return tokens_text(term->code, term->first, term->end);
}

#endif
