/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_MEND_GUESS_H
#define RB_MAIL_MEND_GUESS_H

#include "mail/mend/lookup.h"
#include "mail/patch.h"

/* What the time to mend a hunk grows with: its lines, or its words if it is on one line. */
unsigned int guess_size(const struct patch_hunk *hunk);

struct guess_doubt {
	char *words; /* that a reading nearly as likely gives to another side, or NULL */
	bool only_present; /* the source has the change, but does not tell just what it added */
};

/* Sets lines and heading to the likeliest reading of hunk->damaged. source and doubt may be NULL. */
bool guess_hunk(struct patch_hunk *hunk, const char *path, const struct lookup *source,
		struct guess_doubt *doubt, GError **err);

#endif
