/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_PLAN_H
#define RB_PORT_PLAN_H

#include "port/edit.h"
#include "port/engine.h"
#include "port/names.h"

/* One patch on its way into one tree. The steps below run in this order. */
struct plan {
	struct tree *tree;
	const struct port_options *options;
	struct port_result *result;
	struct patch *patch; /* a copy, which takes on the tree's spelling */
	GPtrArray *hunks, *edits;
	GHashTable *views; /* by path */
	GHashTable *guesses; /* names that plan_respell() put in on little evidence */
	bool younger; /* see tree_is_younger() */
	bool adapted; /* the patch is no longer as it came */
};

struct view *plan_view(struct plan *plan, const char *path);

/* scope.c: finds each edit's file and function, which may have moved. */
void plan_find_scopes(struct plan *plan);
/* Whether an item of the edit's file is where this side of the edit may be. */
bool scope_has(const struct edit *edit, enum side side, const struct item *item);
/* Whether two names differ only in underscores and in the driver's prefix. */
bool scope_names_agree(const char *path, const char *a, const char *b);
/* The words of a name, less those that only name the driver. */
GPtrArray *scope_words(const char *path, const char *name);

/* rename.c: rewrites plan->patch, and is true if it did. The edits are stale then. */
bool plan_respell(struct plan *plan);
/* idiom.c: the same for what the tree's kernel spells otherwise everywhere. */
bool plan_use_idioms(struct plan *plan);

/* locate.c: looks for one side of an edit between two rows of its file. */
struct place edit_locate(struct plan *plan, const struct edit *edit, enum side side, int first,
			 int end);

/* judge.c: sets each edit's state and place. */
void plan_judge(struct plan *plan);

/* origin.c: whether the tree's series began well after the fix was written. */
bool tree_is_younger(struct tree *tree, const struct patch *patch);
/* The word of a name that the faulty commit has in its title and the edit's file has nowhere. */
const char *plan_missing_feature(struct plan *plan, const struct edit *edit, const char *name);

/* verdict.c: false if every edit is ready to be made; else the result has its verdict. */
bool plan_conclude(struct plan *plan);

/* merge.c: rows first to end of a file, with these of its edits made. They are sorted by row. */
char *merge_rows(const struct code *file, int first, int end, struct edit *const *edits, int count);
/* The edits that are ready, sorted by file and row. */
GPtrArray *plan_ready_edits(const struct plan *plan);
/* Stages such edits in a fork of the tree. */
void plan_merge(struct plan *plan, struct tree *fork, const GPtrArray *edits);

/* infer.c: has spatch make what SmPL can say of the ready edits, and sets the result's script. */
bool plan_infer(struct plan *plan, const GPtrArray *ready, GError **err);
/* How the line begins that leaves this edit to the merge. */
char *edit_merge_mark(const struct edit *edit);

struct likeness {
	const char *path;
	int row, percent;
};

/* reject.c: the statement most like one that the edit removes, in its scope or else its driver. */
struct likeness plan_nearest(struct plan *plan, const struct edit *edit, bool context_too);
/* Whether most of the hunk's context is somewhere in the driver. */
bool plan_has_context(struct plan *plan, const struct edit *edit);
/* Records an edit that has no place, with what comes nearest to it. */
void plan_reject(struct plan *plan, const struct edit *edit);
/* "hunk 2, in f()" */
char *edit_describe(const struct edit *edit);

#define for_each_edit(plan, name)                                                          \
	for (struct edit **each_ = (struct edit **)(plan)->edits->pdata, *(name);          \
	     each_ && each_ < (struct edit **)(plan)->edits->pdata + (plan)->edits->len && \
	     ((name) = *each_);                                                            \
	     each_++)

#endif
