/* SPDX-License-Identifier: GPL-2.0-only */
/* Between the shared files; providers use model.h. One log serves all functions of a guest. */
#ifndef MODEL_LOG_H
#define MODEL_LOG_H

#include "model.h"

bool log_open(const char *path);
void log_phase(const char *name);
/* A packet to be segmented that is longer than an IP header can say. */
void log_big_send(size_t size);
/* The commands so far, without those of the background. */
unsigned int log_count(void);
/*
 * A line that fails the test. It names the command that was failed in @round, or else the
 * latest one.
 */
void log_problem(unsigned int round, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Starts a new round, in which the @nth command fails; 0 for none. */
void fault_arm(unsigned int nth);
unsigned int fault_round(void);
/* Lets PHASE/NAME#N, a round's Nth command of that name, run although it is its turn to fail. */
void fault_spare(const char *command);
/*
 * Only commands whose PHASE/NAME or PHASE/NAME#N matches get a turn. False if @pattern is no
 * regular expression.
 */
bool fault_only(const char *pattern);
/* "failed PHASE/NAME", "spared PHASE/NAME" or, before the turn has come, "none". */
const char *fault_outcome(void);

/* Logs the objects that are leaks, and returns their number. */
unsigned int objects_report(struct model *m);

#endif
