/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_RESULT_H
#define RB_PORT_RESULT_H

#include "port/engine.h"

/* A refusal, until something else is shown. */
struct port_result *port_result_new(void);

/* Adds a sentence to evidence or notes, unless it is there. */
void say(GPtrArray *sentences, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets the verdict and puts the sentence that sums it up first. Only a port keeps its changes. */
void port_result_conclude(struct port_result *result, enum verdict verdict, const char *format, ...)
	G_GNUC_PRINTF(3, 4);

/* Whether it was applied or regenerated. */
bool port_result_is_port(const struct port_result *result);

/* Makes what a fork of the tree has staged the result's changes. */
void port_result_set_changes(struct port_result *result, struct tree *tree, struct tree *fork);

#endif
