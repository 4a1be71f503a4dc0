/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_META_H
#define RB_MAIL_META_H

#include "mail/patch.h"

/*
 * Fills in all but the files, from the text that stands before the diff. Returns the summary
 * line of its diffstat, or NULL.
 */
char *meta_read(struct patch *patch, const char *preamble);

#endif
