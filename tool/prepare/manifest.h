/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PREPARE_MANIFEST_H
#define RB_PREPARE_MANIFEST_H

#include "util/error.h"

/* The providers that src/ has a manifest for, sorted. */
char **manifest_providers(const char *data);

/* Appends the first word after each "keyword" in a provider's manifest. */
bool manifest_collect(const char *data, const char *provider, const char *keyword, GPtrArray *into,
		      GError **err);

#endif
