/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_NAMES_H
#define RB_PORT_NAMES_H

#include "kernel/tree.h"
#include "port/code.h"

struct view_file {
	struct tree *tree;
	char *path;
};

/*
 * What one file can see: itself, then all that it includes. No condition is evaluated, so this
 * is somewhat more than a compiler sees. It is stale once a change to an #include is staged.
 */
typedef struct view {
	struct tree *tree;
	const char *path;
	GArray *files; /* struct view_file */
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

/* Whether the view can tell that this name is missing: see blind. */
bool view_can_judge(const struct view *view, const char *name);

/* The top folder of the driver that a path belongs to. */
char *driver_folder(const char *path);

/* The C files of that driver: with whole, of all its modules and headers. */
GPtrArray *driver_files(struct tree *tree, const char *path, bool whole);

/* The first file of the whole driver that has the name outside comments, or NULL. */
char *driver_mentions(struct tree *tree, const char *path, const char *name);

/* The same for a file that defines it. */
char *driver_defines(struct tree *tree, const char *path, const char *name);

/* Whether the word, such as "mlx5e" or "ib", only says which driver a name belongs to. */
bool driver_owns_word(const char *path, const char *word);

/* The first place from at on where the word stands alone, or NULL. */
const char *text_find_word(const char *text, const char *at, const char *word);

#endif
