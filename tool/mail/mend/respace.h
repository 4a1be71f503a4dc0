/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_MEND_RESPACE_H
#define RB_MAIL_MEND_RESPACE_H

#include "mail/mend/lookup.h"
#include "mail/patch.h"

/* Whether a hunk without tabs should have had some. places is as below. */
bool respace_is_needed(const struct patch_hunk *hunk, const struct lookup *source,
		       const int *places, const char *path);

/*
 * Gives a hunk's lines their white space back. places has, for each line, its
 * number in the source's lines, or -1: those in the source are copied from it.
 * The others get tabs if reindent is set. True if any line changed.
 */
bool respace_hunk(struct patch_hunk *hunk, const struct lookup *source, const int *places,
		  const char *path, bool reindent);

#endif
