/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_CHANGELOG_H
#define RB_MAIL_CHANGELOG_H

#include "mail/patch.h"

/*
 * Fills in message, fixes, and any upstream id that it names, from the lines between a head and
 * its diff. Returns the line after the changelog.
 */
char **changelog_read(struct patch *patch, char **lines, bool indented);

/* The message, with the lines quoted that git am or patch would take for a diff or a header. */
char *changelog_quote(const char *message);

#endif
