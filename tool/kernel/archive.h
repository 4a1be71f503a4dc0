/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_KERNEL_ARCHIVE_H
#define RB_KERNEL_ARCHIVE_H

#include "util/error.h"

/* name is relative, with no "./" in front. */
typedef bool archive_filter(const char *name, gconstpointer data);

/*
 * Unpacks the wanted files and links of a tar, ar or rpm file, compressed or not. Nothing is
 * written outside the folder. A damaged archive is RB_ERROR_INPUT.
 */
bool archive_unpack(const char *file, const char *into, archive_filter *wanted, gconstpointer data,
		    GError **err);

#endif
