/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CHECK_CHECK_H
#define RB_CHECK_CHECK_H

#include "c/type.h"

/* A patch that applies is not yet right. These checks need no compiler and no configuration. */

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

/*
 * What is wrong in the files that a fork has staged and was not before: struct fault. seen holds
 * the interned text of each call that upstream is known to have around the fix, or is NULL.
 */
GArray *check_changes(struct views *before, struct tree *fork, GHashTable *seen, bool *blind);

/* One changed C file. The rest of this header is for the checks themselves. */
struct check {
	const char *path;
	const struct view *old_view, *view;
	const struct code *old, *new; /* either may be empty */
	GArray *faults;
	GHashTable *seen;
};

void check_fault(const struct check *check, const char *name, enum fault_kind kind,
		 const char *format, ...) G_GNUC_PRINTF(4, 5);

/* uses.c: the names, members and calls in one new statement. */
void check_uses(const struct check *check, const struct unit *unit, const GArray *decls);
/* False if a macro takes the name at this token for a member, or pastes it. */
bool check_is_value(const struct view *view, const struct code *code, int token);
/* Whether a call at this token passes what some definition of the name takes. */
bool check_arguments(const struct view *view, const struct code *code, int call);

/* Each of these takes one function before and after. For check_types(), old may be NULL. */
void check_types(const struct check *check, const struct item *old, const struct item *new);
void check_locals(const struct check *check, const struct item *old, const struct item *new);
void check_flow(const struct check *check, const struct item *old, const struct item *new);

/* leftovers.c: empty conditionals, and static functions that nothing calls. */
void check_leftovers(const struct check *check);

#endif
