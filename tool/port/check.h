/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_CHECK_H
#define RB_PORT_CHECK_H

#include "port/decl.h"
#include "port/engine.h"
#include "port/names.h"

/* A patch that applies is not yet right. These checks need no compiler and no configuration. */

struct fault {
	const char *name, *path; /* interned */
	char *why;
	bool undefined; /* a definition would mend it */
};

/* One changed C file. */
struct check {
	const char *path;
	struct view *old_view, *view;
	const struct code *old, *new; /* either may be empty */
	GArray *faults;
};

/* What is wrong in the files that a fork has staged and was not before: struct fault. */
GArray *check_changes(struct tree *tree, struct tree *fork, const char *const *headers,
		      bool *blind);

void check_fault(const struct check *check, const char *name, bool undefined, const char *format,
		 ...) G_GNUC_PRINTF(4, 5);

/* uses.c: the names, members and calls in one new statement. */
void check_uses(const struct check *check, const struct unit *unit, const GArray *decls);
/* False if a macro takes the name at this token for a member, or pastes it. */
bool check_is_value(const struct view *view, const struct code *code, int token);
/* Whether a call at this token passes what some definition of the name takes. */
bool check_arguments(const struct view *view, const struct code *code, int call);

/* flow.c: the labels, locals, returns and locks of one changed function. */
void check_flow(const struct check *check, const struct item *old, const struct item *new);

/*
 * carry.c: checks a fork, carries over what the reference can supply, and records the rest as
 * needs. Sets the result's changes, or refuses and is false.
 */
bool check_and_carry(struct port_result *result, struct tree *tree, struct tree *fork,
		     const struct port_options *options);

#endif
