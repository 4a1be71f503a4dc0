/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_COMPARE_H
#define RB_MAIL_COMPARE_H

#include "mail/patch.h"

/* Adds the file's hunks to the patch, unless the two texts are the same. NULL means no file. */
void patch_add_difference(struct patch *patch, const char *path, const char *before,
			  const char *after);

#endif
