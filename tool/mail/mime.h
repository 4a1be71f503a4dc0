/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_MIME_H
#define RB_MAIL_MIME_H

#include "util/error.h"

/* Appends the text of each mail in the bytes to mails (char *). Any other text is one mail. */
bool mime_decode(GPtrArray *mails, const char *data, size_t len, GError **err);

#endif
