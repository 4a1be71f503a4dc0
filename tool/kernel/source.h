/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_KERNEL_SOURCE_H
#define RB_KERNEL_SOURCE_H

#include "util/error.h"

/* A kernel source, readable as a folder. */
struct source {
	char *dir; /* never written to */
	char *scratch;
};

/*
 * spec is a directory, a tarball, a linux-source deb, a kernel SRPM, or a git tree as
 * DIR@REF. Of an archive, only the top Makefile and the given files and folders are
 * unpacked; those that it lacks are no error.
 */
struct source *source_open(const char *spec, const char *const *paths, GError **err);
void source_close(struct source *source);

typedef struct source Source;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_close)

#endif
