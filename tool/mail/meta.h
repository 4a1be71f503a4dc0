/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_META_H
#define RB_MAIL_META_H

#include "mail/patch.h"

/* A patch's place among the mails of one input. */
struct meta_place {
	unsigned int number, total; /* from [PATCH 2/3], or 0 */
	bool reply;
};

/* Whether the text opens another patch, rather than standing between two files of one. */
bool meta_starts_patch(const char *text);

/* Fills in all but the files, from the text that stands before the diff. */
void meta_read(struct patch *patch, const char *preamble, struct meta_place *place);

/* Whether it is a whole address: archives shorten them, or put a notice in their place. */
bool meta_address_is_whole(const char *address);

/* Puts the address into the author field and the trailers, where this name's is hidden. */
void meta_reveal(struct patch *patch, const char *name, const char *address);

/* The same for each "Name <address>" in the text. */
void meta_reveal_all(struct patch *patch, const char *text);

#endif
