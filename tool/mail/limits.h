/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_LIMITS_H
#define RB_MAIL_LIMITS_H

/* Input past these is refused as RB_ERROR_INPUT. */
#define MAIL_MAX_BYTES (16 << 20)
#define MAIL_MAX_LINES 200000 /* in one mail */
#define MAIL_MAX_LINE 4096 /* bytes, of a line in a hunk */
#define MAIL_MAX_PATCHES 1000 /* in one input */
#define MAIL_MAX_HUNKS 2000 /* in one patch */
/* Damaged lines to mend; of a diff on one line, words. */
#define MAIL_MAX_DAMAGED_HUNK 4000
#define MAIL_MAX_DAMAGED 20000 /* in one input */

#endif
