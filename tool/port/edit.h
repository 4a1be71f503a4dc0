/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_EDIT_H
#define RB_PORT_EDIT_H

#include "mail/patch.h"
#include "port/code.h"

/* The two sides of a hunk. */
enum side {
	OLD,
	NEW
};

struct hunk {
	const struct patch_file *file;
	struct patch_hunk *source;
	struct code *code[2];
	int number; /* in the patch, from 1 */
};

enum edit_role {
	ROLE_SPACE,
	ROLE_COSMETIC, /* comments and #include */
	ROLE_SUPPORT, /* declarations, definitions, labels: idle until other code uses them */
	ROLE_BEHAVIOUR,
};

enum edit_state {
	STATE_UNKNOWN,
	STATE_OLD, /* the tree has the old side */
	STATE_NEW, /* the tree has the new side */
	STATE_SKIPPED, /* a change of white space that does not fit */
};

/* Where one side of an edit stands in a file. */
struct place {
	enum {
		PLACE_NONE,
		PLACE_DOUBTFUL,
		PLACE_FOUND
	} status;
	const char *doubt;
	int rival; /* the line of a second plausible place, or 0 */
	int first, end; /* rows */
	int score, anchors;
	bool both; /* both neighbours agree */
	bool perfect; /* all of the context agrees */
	bool exact; /* and so does every byte */
	int shift; /* of the indentation, in columns */
};

/* One run of changed lines, widened to whole statements. */
struct edit {
	struct hunk *hunk;
	int first[2], end[2]; /* rows of each side */
	bool by_lines; /* it is part of a statement, a comment, or not C */
	GPtrArray *parts; /* the runs as they came, if widening changed them */
	enum edit_role role;
	const struct item *item[2]; /* what it is inside of; NULL at the top level */
	const char *new_scope; /* the name that the patch gives that item */

	const char *path; /* the file of the tree that it belongs to; NULL if none */
	const char *scope; /* the item's name there; NULL for anywhere */
	enum edit_state state;
	struct place place;
	char *why;
	bool differs; /* the tree defines its name otherwise, and not because time has passed */
	bool echoed; /* its new text is in the scope, if not in its place */
	bool strained; /* it rests on a guessed rename, so both neighbours must agree */
};

/* Makes an array of the patch's hunks and one of their edits. Each owns its elements. */
void edits_split(const struct patch *patch, GPtrArray **hunks, GPtrArray **edits);

/* The statements or lines of one side: sets *first and returns how many. */
int edit_units(const struct edit *edit, enum side side, bool by_lines, int *first);

/* The tokens of one side's statements. */
void edit_tokens(const struct edit *edit, enum side side, int *first, int *end);

bool edit_is_insertion(const struct edit *edit);
bool edit_is_deletion(const struct edit *edit);
bool edit_only_declares(const struct edit *edit);
/* Whether either side holds anything but comments and directives. */
bool edit_has_statements(const struct edit *edit);

/*
 * Rewrites the hunk's source lines. The callback returns a token's new text, or NULL to keep it.
 * A text that ends in a bracket stands for the whole call that the token begins.
 * True if anything changed: the hunk's parsed sides are stale then.
 */
typedef const char *(*respell_fn)(const struct code *code, int token, void *data);
bool hunk_respell(struct hunk *hunk, respell_fn respell, void *data);

void edit_explain(struct edit *edit, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
