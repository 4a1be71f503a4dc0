/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_SCAN_H
#define RB_MAIL_SCAN_H

#include "mail/patch.h"

/*
 * The patches in some decoded mails (char *), in the order of their series. Runs no
 * program. With exact, the texts are git's own or ours, and nothing is mended.
 */
GPtrArray *mail_scan(const char *origin, const GPtrArray *mails, bool exact, GError **err);

#endif
