/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_PEOPLE_H
#define RB_MAIL_PEOPLE_H

#include "mail/patch.h"

/* Whether it is a whole address: archives shorten them, or put a notice in their place. */
bool address_is_whole(const char *address);

/* Takes the author from a From: header's value. A list's address in place of theirs is dropped. */
void people_set_author(struct patch *patch, const char *value);

/* Whether the author's name or address is in a Signed-off-by among the lines. */
bool people_author_signs(const struct patch *patch, char **lines);

/* Puts the address into the author field and the trailers, where this name's is hidden. */
void people_reveal(struct patch *patch, const char *name, const char *address);

/* The same for each "Name <address>" in the text. */
void people_reveal_all(struct patch *patch, const char *text);

#endif
