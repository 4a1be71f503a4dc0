/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PREPARE_PREPARE_H
#define RB_PREPARE_PREPARE_H

#include "util/error.h"

/* Import, fix and rewrite: the steps that do not depend on the target's headers. */
struct prepare_job {
	const char *source; /* as for source_open(), or a prepared folder */
	const char *output; /* gets a folder for each provider */
	const char *const *providers; /* NULL: all that the source can give */
	const char *const *queues; /* folders applied after patches/; may be NULL */
	const char *kdir; /* the target, so that its own source is recognised; may be NULL */
	const char *baseline; /* has the definitions that fixes add to an own source; may be NULL */
	bool quiet;
	/*
	 * Normally one provider's failure changes nothing in output. With this, the others
	 * are still put in place, and PROVIDER.error says what went wrong.
	 */
	bool keep_going;
};

bool prepare_run(const struct prepare_job *job, GError **err);

#endif
