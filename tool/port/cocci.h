/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_COCCI_H
#define RB_PORT_COCCI_H

#include "port/engine.h"

/* Stages a script's effect in a fork. Fails with RB_ERROR_REFUSED if that may be only a part of it. */
bool cocci_run(struct port_result *result, struct tree *fork, const char *cocci,
	       const char *const *paths, GError **err);

/* Returns the result as a refusal if the failure is one. Otherwise frees it and passes the error on. */
struct port_result *result_of_failure(struct port_result *result, GError *why, GError **err);

#endif
