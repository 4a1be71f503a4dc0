/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_MEND_INTACT_H
#define RB_MAIL_MEND_INTACT_H

#include "mail/patch.h"

/*
 * Whether the diff's index line proves it undamaged: as it stands, it makes the file that its
 * author had from this text. text is NULL if the tree has no such file.
 */
bool file_is_intact(const struct patch_file *file, const char *text);

#endif
