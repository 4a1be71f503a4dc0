/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_COMPILE_H
#define RB_PORT_COMPILE_H

#include "port/engine.h"

/*
 * Compiles the objects that a result touches, outside the tree and kdir, and adds their sources
 * to compiled. A new error or warning turns the result into a refusal. The tree does not have
 * the result staged yet.
 */
bool port_compile(struct port_result *result, struct tree *tree, const char *kdir,
		  GPtrArray *compiled, GError **err);

#endif
