/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CHECK_CHECKS_H
#define RB_CHECK_CHECKS_H

#include "check/fault.h"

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
