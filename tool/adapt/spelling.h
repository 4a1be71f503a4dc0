/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_ADAPT_SPELLING_H
#define RB_ADAPT_SPELLING_H

#include "c/type.h"
#include "kernel/reference.h"
#include "place/region.h"

/* The ways in which a tree says the same as upstream, each written as SmPL. */

struct site;

struct spelling {
	const char *smpl; /* whole rules, each headed by two "@@" lines */
	const char *note; /* a sentence for the changelog */
	const char *scope; /* the function that it holds in, or NULL */
	const char *from; /* upstream's way; two spellings of one thing cancel each other */
	const char *name; /* a token that any use of it has */
	/* Whether the use at this token of added code has to change. NULL: each has. */
	bool (*wanted)(const struct spelling *spelling, const struct site *site, int token);
	int number; /* these two are wanted()'s */
	const char *text;
	bool ambiguous, used;
};

struct spellings {
	struct cut *cut;
	struct views *views;
	struct reference *reference;
	GArray *found; /* struct spelling */
	GHashTable *introduced; /* names that the fix defines, or gives other parameters */
};

/* One statement of upstream's, seen from the tree's function that it goes to. */
struct site {
	struct spellings *spellings;
	const struct region *region;
	const struct piece *piece;
	const struct code *code; /* the piece's */
	const char *scope;
	GArray *locals; /* the function's, and those that the fix adds */
};

void spellings_init(struct spellings *spellings, struct cut *cut, struct views *views,
		    struct reference *reference);
void spellings_clear(struct spellings *spellings);

/* Compares the aligned regions with the tree, and marks the pieces that are only respelled. */
void spellings_learn(struct spellings *spellings);

/*
 * Has spatch put the changed statements into the tree's spelling, and aligns them again. It is
 * started only if one of them needs that. RB_ERROR_REFUSED if it does not do what the rules say.
 */
bool spellings_translate(struct spellings *spellings, GError **err);

/* The rules that were used. depends is a virtual rule's name, or NULL. */
void spellings_print(const struct spellings *spellings, const char *depends, GString *out);

/* For kinds of spelling. */

void site_init(struct site *site, struct spellings *spellings, const struct region *region);
void site_enter(struct site *site, const struct piece *piece);
void site_clear(struct site *site);
#define auto_site __attribute__((cleanup(site_clear))) struct site

const struct view *site_view(const struct site *site);
struct typing site_typing(const struct site *site);

/* Whether neither the tree nor the fix has a local or global of the name at this token. */
bool site_lacks(const struct site *site, int token);
/* Whether the member at this token is not in what holds it. */
bool site_lacks_member(const struct site *site, int token);
/* Whether a rule for this token has been found. */
bool site_is_covered(const struct site *site, int token);

/* Adds a spelling whose one rule has these metavariables and this body. Strings are copied. */
void spelling_add(const struct site *site, struct spelling spelling, const char *metavariables,
		  const char *body);

#endif
