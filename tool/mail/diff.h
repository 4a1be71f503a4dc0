/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_DIFF_H
#define RB_MAIL_DIFF_H

#include "mail/patch.h"

/* Puts each header of a diff on a line of its own, where they were wrapped or run together. */
void diff_mend_headers(GString *text);

bool diff_starts(char **line);

/*
 * Adds the file whose diff starts at *line to the patch, and moves *line past
 * it. With exact, a damaged hunk is an error.
 */
bool diff_read_file(struct patch *patch, char ***line, bool exact, GError **err);

/* Whether the hunks show that tabs were turned into spaces, or dropped. */
bool diff_lost_tabs(const struct patch *patch);

#endif
