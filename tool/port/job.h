/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_JOB_H
#define RB_PORT_JOB_H

#include "kernel/snapshot.h"
#include "mail/style.h"
#include "mail/patch.h"
#include "port/engine.h"

/* One fix in one tree. */
struct outcome {
	struct patch *patch; /* as repaired for that tree */
	struct port_result *result; /* NULL after an error */
	char *error;
	GPtrArray *compiled; /* sources */
	GPtrArray *warnings;
	GPtrArray *forerunners; /* struct forerunner: what a refusal rests on; or NULL */
	char *diff, *mail; /* of a port; there is no mail if the author is not known */
	char *cocci_path;
};

struct target {
	char *dir, *kdir;
	enum style style;
	struct tree *tree;
	GPtrArray *outcomes; /* one for each patch */
};

/* One run of the port command. */
struct job {
	GPtrArray *targets, *patches;
	char *reference, *output, *author, *upstream, *cocci_file, *cocci_output;
	char *style_name, **cves, **bugs, **notes;
	gboolean apply, commit, json, signoff, no_verify;
	gboolean merge, resume, skip, abort;
	gboolean prerequisites;
	bool files_only; /* --apply was given, which beats a --commit of an earlier run */
	int depth;

	char *pause_path;
	char *pause_text; /* what that file holds, or NULL if no merge is under way */
	struct snapshot *start; /* the tree before that merge */
	unsigned int reported; /* outcomes, by its earlier runs */
	bool paused;

	struct port_options options;
	bool written; /* to the trees */
	int status;
};

static inline struct target *job_target(const struct job *job, unsigned int t)
{
	return job->targets->pdata[t];
}

struct target *target_new(const char *dir);
void target_free(gpointer target);

struct outcome *target_add_outcome(struct target *target);

/*
 * Ports every patch that has no outcome yet to every target, in memory, and sets the status. A
 * merge stops at the first refusal.
 */
void job_run(struct job *job);

/*
 * Takes changes that a person made for the patch after the last outcome. notes says why. The new
 * outcome is a port, or the reason why they are none.
 */
bool job_finish_by_hand(struct job *job, const GPtrArray *changes, const GPtrArray *notes,
			GError **err);

/* Stages a port's changes, and makes its diff. */
bool outcome_stage(struct outcome *outcome, struct target *target, GError **err);

#endif
