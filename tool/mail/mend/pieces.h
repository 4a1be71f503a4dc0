/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_MEND_PIECES_H
#define RB_MAIL_MEND_PIECES_H

#include "util/error.h"

/*
 * Costs say how unlikely something is in a kernel patch. A reading wins if each
 * that makes another change costs at least COST_ODD more.
 */
enum {
	COST_FREE = 0,
	COST_USUAL = 2,
	COST_RARE = 4,
	COST_ODD = 6,
	COST_ABSURD = 16
};

/* A damaged hunk, cut wherever a line may have begun. The first piece is the heading's. */
struct pieces {
	char **text;
	int count;
	bool is_c;
	bool flat; /* the pieces are words, since the hunk came on one line */
	bool bare; /* context lines have lost their marker */
	bool gapless; /* blank context lines are gone */
};

bool pieces_are_words(const char *damaged);
void pieces_cut(struct pieces *pieces, const char *damaged, const char *path);
void pieces_clear(struct pieces *pieces);

/* The cost of a line that begins with this piece being context (' '), added or removed. */
int pieces_start_cost(const struct pieces *pieces, int at, char op);
/* The cost of piece at going on with line, the text of those before it. */
int pieces_join_cost(const struct pieces *pieces, int at, const char *line);
/* The cost of line ending before piece at. */
int pieces_end_cost(const struct pieces *pieces, int at, const char *line);

/* Whether the statement goes on after this line, given without its indentation. */
bool code_is_open(const char *line);

/* Whether it is the head of an if or a loop, whose body is the next line. */
bool code_is_hanging(const char *line);

/* What the line opens less what it closes: the sum over lines is 0 if each kind is balanced. */
int code_nesting(const char *line);

#endif
