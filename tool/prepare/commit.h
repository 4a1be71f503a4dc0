/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PREPARE_COMMIT_H
#define RB_PREPARE_COMMIT_H

#include "prepare/store.h"

/*
 * Prepares the trees and stores the queue, all or nothing. With "compile", a new fix must also
 * build for this machine's kernels. A provider that fails through no fault of this change does
 * not stop it: it gets PROVIDER.error in place of a tree, and left_over says why.
 */
bool store_commit(struct store *store, bool compile, GError **left_over, GError **err);

#endif
