/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_SERIES_H
#define RB_MAIL_SERIES_H

#include "mail/patch.h"

/* Each works on an array of struct patch, in which a mail without a diff has no files. */

/* Takes out the mails without a diff, and puts each series in the order of its numbers. */
void series_sort(GPtrArray *patches);

/*
 * Leaves the newest version of each patch of one input. Fails where the subjects do not tell
 * which that is, or a mail of a series is missing.
 */
bool series_choose(GPtrArray *patches, GError **err);

/* For patches that were named one by one: only a plain newer version wins, and a gap is a warning. */
void series_review(GPtrArray *patches);

#endif
