/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_HEAD_H
#define RB_MAIL_HEAD_H

#include "mail/patch.h"

/*
 * Fills in title, author, date, own_id and posting from the head that belongs to the diff below
 * these lines. Returns the changelog's first line, or NULL if there is no head. *indented says
 * that git show printed it.
 */
char **head_read(struct patch *patch, char **lines, bool *indented);

/* Whether a line of the text opens another mail, or with commits also a git show's commit. */
bool head_is_in(const char *text, bool commits);

#endif
