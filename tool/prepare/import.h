/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PREPARE_IMPORT_H
#define RB_PREPARE_IMPORT_H

#include "util/error.h"

/* Copies the regular files at or below each path. An absent path is passed over. */
bool import_copy(const char *from, const char *to, const GPtrArray *paths, GError **err);

/* The names that a source's RDMA core declares as functions, one on each line. */
char *import_core_names(const char *source);

#endif
