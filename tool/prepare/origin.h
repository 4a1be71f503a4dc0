/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PREPARE_ORIGIN_H
#define RB_PREPARE_ORIGIN_H

#include "util/error.h"

/*
 * Decides what a kernel source is: the own source of the kernel in kdir (which may be NULL),
 * a baseline, or neither, which is refused. Returns the head of the provenance file.
 * "imported" lists the provider's paths.
 */
char *origin_describe(const char *source, const char *spec, const char *kdir,
		      const GPtrArray *imported, GError **err);

/* The same, from the provenance file of a provider's prepared folder. */
char *origin_recall(const char *prepared, GError **err);

bool origin_is_own(const char *description);

#endif
