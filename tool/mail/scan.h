/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_SCAN_H
#define RB_MAIL_SCAN_H

#include "mail/patch.h"

enum mail_trust {
	MAIL_ANY,
	MAIL_EXACT, /* git's own output or ours: nothing is mended */
	MAIL_STORED, /* a file of a queue: it counts as it stands, whatever its subjects and diffstat say */
};

/* The patches in some decoded mails (char *), in the order of their series. Runs no program. */
GPtrArray *mail_scan(const char *origin, const GPtrArray *mails, enum mail_trust trust,
		     GError **err);

#endif
