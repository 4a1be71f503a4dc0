/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_C_TYPE_H
#define RB_C_TYPE_H

#include "c/decl.h"
#include "c/view.h"

/*
 * The types of simple expressions, as far as structures and pointers go. A type is a struct decl
 * whose type and is_plain are both unset where nothing is known.
 */
struct typing {
	const struct view *view;
	const struct code *code;
	const GArray *locals; /* struct decl */
	bool foreign; /* the locals were read from other code, so their scopes say nothing */
};

/* Sets *known if the structure is in sight and all its members can be read. */
bool type_find_member(const struct view *view, const char *type, const char *name,
		      struct decl *member, bool *known);

/* Of the variable, chain of members or call that ends at this token. */
struct decl type_at(const struct typing *typing, int last);

/* The token where that expression starts. */
int type_operand_start(const struct code *code, int last);

/* Of tokens first to end, if they are one such expression, perhaps after an "&" or a "*". */
struct decl type_of(const struct typing *typing, int first, int end);

/* The parameters of a function or prototype: struct decl, with no name where it gives none. */
GArray *type_parameters(const struct code *code, const struct item *item);

/* What a function or prototype returns. */
struct decl type_returned(const struct code *code, const struct item *item);

/* The function or prototype of this name, unless a macro hides it. */
bool type_find_function(const struct view *view, const char *name, struct definition *function);

/* Whether the compiler would object to a value of one type where the other is wanted. */
bool types_clash(const struct decl *given, const struct decl *wanted);

/* "struct s *", interned. */
const char *type_name(const struct decl *type);

#endif
