/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_JOB_H
#define RB_PORT_JOB_H

#include "mail/patch.h"
#include "port/engine.h"

/* One fix in one tree. */
struct outcome {
	struct patch *patch; /* as repaired for that tree */
	struct port_result *result; /* NULL after an error */
	char *error;
	GPtrArray *compiled; /* sources */
	GPtrArray *warnings;
	char *diff, *mail; /* of a port; there is no mail if the author is not known */
	char *cocci_path;
};

struct target {
	char *dir, *kdir;
	struct tree *tree;
	GPtrArray *outcomes; /* one for each patch */
};

/* One run of the port command. */
struct job {
	GPtrArray *targets, *patches;
	char *reference, *output, *author, *upstream, *cocci_file, *cocci_output;
	gboolean apply, commit, json, signoff;

	struct port_options options;
	bool written; /* to the trees */
	int status;
};

struct target *target_new(const char *dir);
void target_free(gpointer target);

/* Ports every patch to every target, in memory, and sets the status. */
void job_run(struct job *job);

#endif
