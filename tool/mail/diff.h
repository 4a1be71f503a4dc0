/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_DIFF_H
#define RB_MAIL_DIFF_H

#include "mail/patch.h"

/* Puts each header of a diff on a line of its own, where they were wrapped or run together. */
void diff_mend_headers(GString *text);

bool diff_starts(char **line);

/* The state of reading one input. */
struct diff_reader {
	bool exact; /* a damaged hunk is an error */
	unsigned int patches; /* so far */
	unsigned int mended; /* pieces of damaged hunks so far */
};

/* Adds the file whose diff starts at *line to the patch, and moves *line past it. */
bool diff_read_file(struct diff_reader *reader, struct patch *patch, char ***line, GError **err);

#endif
