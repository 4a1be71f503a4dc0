/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_WRITE_H
#define RB_MAIL_WRITE_H

#include "mail/patch.h"

struct backport {
	const struct patch *patch; /* title, author, changelog, upstream id */
	const char *diff; /* the change to the target tree, as git diff prints it */
	const char *tree; /* its Makefile names the series; its git configuration, the signer */
	const char *author; /* "Name <address>" or an address, for a hidden one; may be NULL */
	const char *const *notes; /* sentences on each deviation, NULL-terminated; may be NULL */
	bool signoff;
	unsigned int number, total; /* for "2/3" in the subject; total 0 or 1 leaves it out */
};

/*
 * The mail, as git format-patch would write it; several in a row are an mbox.
 * NULL (RB_ERROR_INPUT) if the title, the author's address or the signer is
 * unknown. What a maintainer should know before sending (over 100 lines, no
 * upstream id, a trailer with a hidden address) is added to warnings, an array
 * of char * that frees them, unless that is NULL.
 */
char *mail_write(const struct backport *backport, GPtrArray *warnings, GError **err);

#endif
