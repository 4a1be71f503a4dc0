/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_MEND_REPAIR_H
#define RB_MAIL_MEND_REPAIR_H

#include "mail/patch.h"

/*
 * A copy of the patch with its damage mended against the files in tree: lines
 * that the tree has get the tree's white space, and added lines its indentation.
 * A patch that came whole is copied as it is. The tree need not match: the fix
 * may be present, or the code gone, and such lines keep their best reading.
 * NULL (RB_ERROR_REFUSED) if a hunk can be read as two different changes.
 */
struct patch *patch_repair(const struct patch *patch, const char *tree, GError **err);

/*
 * False if a repaired patch is good for its tree alone: the tree has a hunk's result,
 * and so could not tell which of those lines the hunk adds.
 */
bool patch_is_certain(const struct patch *patch);

#endif
