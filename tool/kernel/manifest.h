/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_KERNEL_MANIFEST_H
#define RB_KERNEL_MANIFEST_H

#include "util/error.h"

/* The providers that src/ has a manifest for, sorted. */
char **manifest_providers(const char *data);

/* The words after each "keyword" in a provider's manifest, as string vectors of one or more. */
GPtrArray *manifest_rows(const char *data, const char *provider, const char *keyword, GError **err);

/* Appends the first word of each of those. */
bool manifest_collect(const char *data, const char *provider, const char *keyword, GPtrArray *into,
		      GError **err);

/* Every provider's definitions for struct spatch's macros. NULL if there is no data folder. */
char *manifest_spatch_macros(void);

#endif
