/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_READ_H
#define RB_MAIL_READ_H

#include "mail/patch.h"

/* Input past these is refused as RB_ERROR_INPUT. */
#define MAIL_MAX_BYTES (16 << 20)
#define MAIL_MAX_LINES 200000 /* in one mail */
#define MAIL_MAX_LINE 4096 /* bytes, of a line in a hunk */
#define MAIL_MAX_PATCHES 1000 /* in one input */
#define MAIL_MAX_HUNKS 2000 /* in one patch */
/* Damaged lines to mend; of a diff on one line, words. */
#define MAIL_MAX_DAMAGED_HUNK 4000
#define MAIL_MAX_DAMAGED 20000 /* in one input */

/*
 * Each returns one or more struct patch, in the order of the series, or NULL.
 * Cover letters and replies without a diff are left out.
 */

/*
 * name is a file, "-" for standard input, or, if there is no such file, a commit
 * id or a range A..B in the git tree reference. With a reference (it may be
 * NULL, or no git tree), hidden addresses are taken from its history.
 */
GPtrArray *mail_read(const char *name, const char *reference, GError **err);

/* A commit or a range in a git tree, whatever files exist. */
GPtrArray *mail_read_commit(const char *reference, const char *commit, GError **err);

GPtrArray *mail_parse(const char *origin, const char *data, size_t len, GError **err);

#endif
