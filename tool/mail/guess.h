/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_GUESS_H
#define RB_MAIL_GUESS_H

#include "mail/patch.h"
#include "mail/source.h"

/* What the time to mend a hunk grows with: its lines, or its words if it is on one line. */
unsigned int guess_size(const struct patch_hunk *hunk);

/*
 * Sets the hunk's lines and heading to the likeliest reading of hunk->damaged.
 * source may be NULL. Unless doubt is NULL, it gets the words that a reading
 * nearly as likely takes for another side of the change, or NULL.
 */
bool guess_hunk(struct patch_hunk *hunk, const char *path, const struct source *source,
		char **doubt, GError **err);

#endif
