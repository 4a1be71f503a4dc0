/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_ENGINE_H
#define RB_PORT_ENGINE_H

#include "kernel/tree.h"

struct patch;

enum verdict {
	VERDICT_REFUSED,
	VERDICT_PRESENT,
	VERDICT_NOT_AFFECTED,
	VERDICT_APPLIED,
	VERDICT_REGENERATED,
};

/* "present", "not affected", "applied", "regenerated" or "refused". */
const char *verdict_name(enum verdict verdict);

struct port_options {
	/* More folders that hold an include/ of the tree's kernel, for a partial tree. Or NULL. */
	const char *const *headers;
	/* A newer source that a missing definition may be carried from, or NULL. */
	struct tree *reference;
	/* A git repository to ask which commit brought a name, and the revision. Or NULL. */
	const char *history;
	const char *history_rev;
	/* The text of a semantic patch for port_patch() to run instead of inferring one, or NULL. */
	const char *cocci;
	/* Infer a semantic patch for a refused fix too, for someone to finish. */
	bool draft;
};

struct port_change {
	char *path;
	char *before; /* NULL: a new file */
	char *after; /* NULL: the file is removed */
};

/* A name that the new code uses and the tree lacks. */
struct port_need {
	char *name;
	char *why;
	char *commit; /* 'id ("title")' of the commit that brought it, or NULL */
	char *carried_to; /* the file that got its definition, or NULL: still missing */
};

/* A hunk that found no place. */
struct port_reject {
	char *path;
	char *why;
	char *hunk;
	char *near_path; /* NULL: nothing in the tree resembles it */
	unsigned int near_line;
	char *near_text;
};

typedef struct port_result {
	enum verdict verdict;
	GPtrArray *evidence; /* sentences; the first sums the verdict up */
	GPtrArray *notes; /* sentences, one per deviation from upstream, for the changelog */
	GPtrArray *changes; /* struct port_change; empty unless applied or regenerated */
	GPtrArray *needs; /* struct port_need */
	GPtrArray *rejects; /* struct port_reject */
	char *cocci; /* the inferred semantic patch, or NULL */
} PortResult;

void port_result_free(struct port_result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PortResult, port_result_free)

/*
 * Judges one patch, which has been repaired if it was damaged, and checks the names that it
 * uses. The tree is left as it is. NULL means bad input or a failure of the system: a refusal,
 * a spatch time-out too, is a result.
 */
struct port_result *port_patch(struct tree *tree, const struct patch *patch,
			       const struct port_options *options, GError **err);

/*
 * Runs the text of a semantic patch on these files, skipping those that the tree lacks, and
 * checks the names likewise. The verdict is applied; not affected if nothing changed; or
 * refused, also when spatch could not parse code that the rules might have matched. A script
 * that could run code is bad input.
 */
struct port_result *port_cocci(struct tree *tree, const char *cocci, const char *const *paths,
			       const struct port_options *options, GError **err);

/* Stages the result's changes, so that the next patch sees them. */
void port_result_stage(const struct port_result *result, struct tree *tree);

/* The result's changes as a git diff. */
char *port_result_diff(const struct port_result *result, GError **err);

/* Whether the code of this file can know the name: in itself, its driver or the headers. */
bool port_has_name(struct tree *tree, const char *path, const char *name,
		   const struct port_options *options);

/*
 * The definition of a function, macro or enumerator in a file, with the comment above it, or
 * NULL. The two functions above carry missing constants, macros and static functions from
 * options->reference by themselves.
 */
char *port_definition(struct tree *tree, const char *path, const char *name);

#endif
