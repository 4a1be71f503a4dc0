/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CHECK_FAULT_H
#define RB_CHECK_FAULT_H

#include "c/type.h"

enum fault_kind {
	FAULT_UNDEFINED, /* a definition would mend it */
	FAULT_NO_MEMBER, /* or no such structure */
	FAULT_MISFIT, /* the compiler would object */
	FAULT_FLOW, /* it would compile */
};

struct fault {
	const char *name, *path; /* interned */
	char *why;
	enum fault_kind kind;
};

/* One changed C file. */
struct check {
	const char *path;
	const struct view *old_view, *view;
	const struct code *old, *new; /* either may be empty */
	GArray *faults;
	GHashTable *seen;
};

void check_fault(const struct check *check, const char *name, enum fault_kind kind,
		 const char *format, ...) G_GNUC_PRINTF(4, 5);

#endif
