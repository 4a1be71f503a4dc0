/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_C_DECL_H
#define RB_C_DECL_H

#include "c/code.h"

/* A parameter, local variable or member. */
struct decl {
	const char *name;
	const char *type; /* "struct s" or "spinlock_t", interned; NULL for any other type */
	int stars; /* an array counts as one */
	int token, until; /* where it is declared, and where it goes out of scope */
	bool is_plain; /* of an integer type, or void */
	bool is_bool;
	bool has_value; /* a parameter, or initialised */
};

/* Whether a declaration starts at this token, given that a statement does. */
bool decl_starts(const struct code *code, int token);
bool unit_is_declaration(const struct code *code, const struct unit *unit);

/* What a function, macro or structure declares, as an array of struct decl. */
GArray *decl_list(const struct code *code, const struct item *item);
/* Of those, the parameters alone. */
GArray *decl_parameters(const struct code *code, const struct item *item);

/* Appends what the declaration at this token declares, in scope everywhere. */
void decl_read(const struct code *code, int token, GArray *decls);

/* The innermost one that is in scope at a token; with -1, any of that name. Or NULL. */
const struct decl *decl_find(const GArray *decls, const char *name, int token);

/* The number of arguments in the brackets that open at this token. */
int decl_count_arguments(const struct code *code, int open);

/* The comma or bracket that ends the argument which starts at this token. */
int decl_argument_end(const struct code *code, int token);

/* The first token of the argument with this index. */
int decl_argument(const struct code *code, int open, int index);

/* The call that has this token in an argument, and which; -1 if there is none. */
int decl_enclosing_call(const struct code *code, int token, int *argument);

struct signature {
	int parameters;
	bool variadic;
	bool is_void;
	int open; /* the token that opens the parameters */
};

/* False unless the item is a function, a prototype or a macro with parameters. */
bool decl_signature(const struct code *code, const struct item *item, struct signature *signature);

bool decl_is_enumerator(const struct code *code, int token);

/* Whether the statement at this index is under an #if. A header's guard is none. */
bool unit_is_conditional(const struct code *code, const char *path, int unit);

#endif
