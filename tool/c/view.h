/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_C_VIEW_H
#define RB_C_VIEW_H

#include "kernel/tree.h"
#include "c/code.h"

struct view_file {
	struct tree *tree;
	char *path;
};

/*
 * What one file can see: itself, then all that it includes. No condition is evaluated, so this
 * is somewhat more than a compiler sees. It is stale once one of its files is staged.
 */
typedef struct view {
	struct tree *tree;
	const char *path;
	GArray *files; /* struct view_file */
	GHashTable *definitions; /* what view_definitions() has found so far */
	GPtrArray *
		unseen; /* interned: the first words of headers in quotes that the tree does not have */
	bool blind; /* the kernel's own headers are not there, so a name may just be out of sight */
} View;

struct view *view_new(struct tree *tree, const char *path, const char *const *headers);
void view_free(struct view *view);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(View, view_free)

/* Whether one of its files has a path that ends so. */
bool view_includes(const struct view *view, const char *path);

struct definition {
	const struct view_file *file;
	const struct code *code;
	const struct item *item;
	int token;
};

/* Whether the name occurs at all, outside comments. Here and below, names are interned. */
bool view_mentions(const struct view *view, const char *name);

/* The same as a part of a longer name, which a macro may paste together. */
bool view_mentions_part(const struct view *view, const char *name);

/* Whether any structure has a member of this name. */
bool view_has_member(const struct view *view, const char *name);

/* Whether code could use it as a function, constant, global variable or type. */
bool view_declares(const struct view *view, const char *name);

/* Where a function, macro, variable, enumerator or "struct s" is defined: struct definition. */
GArray *view_definitions(const struct view *view, const char *name);

/* 1 if some definition of the name takes this many arguments, 0 if none does, -1 if there is none. */
int view_takes_arguments(const struct view *view, const char *name, int count);

/* Whether the view can tell that this name is missing: see unseen and blind. */
bool view_can_judge(const struct view *view, const char *name);

/* The first file of the path's whole driver that defines the name, or NULL. */
char *driver_defines(struct tree *tree, const char *path, const char *name);

/* The views of one tree, each made when it is first asked for. */
typedef struct views {
	struct tree *tree;
	const char *const *headers;
	GHashTable *made;
} Views;

struct views *views_new(struct tree *tree, const char *const *headers);
void views_free(struct views *views);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Views, views_free)
const struct view *views_get(struct views *views, const char *path);

#endif
