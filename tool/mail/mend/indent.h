/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_MEND_INDENT_H
#define RB_MAIL_MEND_INDENT_H

#include "util/error.h"

/* Follows C code line by line, to say where the kernel's style puts the next. Starts zeroed. */
struct indent {
	int block; /* the column of a statement in this block */
	int statement; /* where the last statement began */
	int header; /* where the last if, else or loop without braces began */
	int comment; /* where the open comment began */
	int brackets[16]; /* the column after each open bracket */
	int depth;
	bool in_comment, in_macro;
	bool unfinished; /* the statement goes on in the next line */
	bool control; /* the statement is an if, else or loop */
	bool hanging; /* the next statement is its body */
};

/* The column for a line, given without its indentation. */
int indent_predict(const struct indent *indent, const char *text);

/* Moves past a line that has its indentation. */
void indent_follow(struct indent *indent, const char *line);

#endif
