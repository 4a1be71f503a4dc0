/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PREPARE_COVERAGE_H
#define RB_PREPARE_COVERAGE_H

#include <glib.h>

/*
 * The line of the first match in C source that is neither in a comment nor under an
 * "#ifdef HAVE_...", or 0. Such a match is one that a rewrite has still to deal with.
 */
unsigned int coverage_first_open(const GRegex *spelling, const char *text);

/* How many of those guards hold no match. A rewrite that adds one has taken out something else. */
unsigned int coverage_idle_guards(const GRegex *spelling, const char *text);

#endif
