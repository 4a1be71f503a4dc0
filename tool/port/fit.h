/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_FIT_H
#define RB_PORT_FIT_H

#include "port/plan.h"

/* One side of an edit, held against a file. Indexes count units of the edit's own size. */
struct probe {
	struct plan *plan;
	const struct edit *edit;
	enum side side;
	const struct code *hunk, *file;
	const struct units *ours, *theirs;
	int first, count; /* in ours */
	const struct item *item; /* of the hunk */
};

/* How well the context above, or below, agrees with a place. */
struct fit {
	int score;
	int telling; /* of the units that agree */
	bool touches; /* the nearest unit agrees */
	bool anchored; /* so do all up to one that is telling, or up to the item's edge */
	bool perfect;
	bool alike; /* the nearest units differ, but not by much */
	int gap; /* the file's own units before the first that the hunk knows; -1 if it knows none */
	bool other_exit; /* the hunk's context leaves by a way that the file's does not */
};

#define TELLING_SCORE 4

struct candidate {
	int at, end; /* in theirs */
	struct fit up, down;
	int score;
	int shift;
	const char *flaw; /* why the code around it rules it out, or NULL */
};

bool probe_matches(const struct probe *probe, int ours, int theirs);

/* Whether two statements begin with a call of the same function. */
bool probe_same_call(const struct probe *probe, int ours, int theirs);

/* Fills in the rest from at and end. */
void candidate_measure(const struct probe *probe, struct candidate *candidate);

/* The row where a unit of the file starts. */
int probe_row(const struct probe *probe, int at);

/* Sets the place's rows. False if they hold a comment that upstream lacks, which would be lost. */
bool candidate_rows(const struct probe *probe, const struct candidate *c, struct place *place);

/* Why new statements could not stand at this boundary, or NULL. */
const char *boundary_flaw(const struct probe *probe, int at, int shift);

/* The unit that governs the one at this index and indentation, or -1. Updates the indentation. */
int unit_parent(const struct code *code, int index, int *indent);

/* Whether the tree has nothing of the name at this token of the hunk's old side. */
enum lack {
	LACK_NONE,
	LACK_LOCAL,
	LACK_GLOBAL
};
enum lack plan_lacks(struct plan *plan, const struct edit *edit, const struct code *code,
		     int token);

#endif
