/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PREPARE_QUEUE_H
#define RB_PREPARE_QUEUE_H

#include "util/error.h"

enum queue_verdict {
	QUEUE_PRESENT,
	QUEUE_NOT_AFFECTED,
	QUEUE_APPLIED,
	QUEUE_REGENERATED,
	QUEUE_UNAVAILABLE,
};

/* "present", "not affected", "applied", "regenerated" or "unavailable". */
const char *queue_verdict_name(enum queue_verdict verdict);

/* Each string is one line, without tabs. */
struct queue_result {
	char *id;
	char *title;
	enum queue_verdict verdict;
	char *evidence;
};

struct queue_job {
	const char *tree; /* one provider's files, by kernel-relative path; changed in place */
	const char *kernel; /* holds the include/ of the source's kernel; may be NULL */
	const char *baseline; /* has the definitions that fixes add; may be NULL */
	const char *const *folders; /* in order, NULL-terminated; a missing one is an error */
	/* With no kernel: the provenance of an earlier run, which knew what it lacks; may be NULL. */
	const char *earlier;
};

/*
 * Applies the queue. Returns a struct queue_result for each fix that concerns
 * the tree's files. A refused fix gives NULL (RB_ERROR_REFUSED), and the tree
 * then holds the fixes before it.
 */
GPtrArray *queue_apply(const struct queue_job *job, GError **err);

#endif
