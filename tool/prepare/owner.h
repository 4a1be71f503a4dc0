/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PREPARE_OWNER_H
#define RB_PREPARE_OWNER_H

#include "prepare/fix.h"

/* Which provider imports which path, from the manifests. */
typedef GHashTable rb_owners;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(rb_owners, g_hash_table_unref)

rb_owners *owners_read(const char *data, GError **err);

/* The provider that a path belongs to, or NULL. */
const char *owners_find(rb_owners *owners, const char *path);

/* Whether the tree holds any of the provider's files. */
bool owners_in_tree(rb_owners *owners, const char *provider, const char *tree);

/* Whether the fix changes any file of a provider. */
bool owners_have(rb_owners *owners, const struct fix *fix);

/* Refuses a fix that changes code outside the providers: it could only be applied in part. */
bool owners_check(rb_owners *owners, const struct fix *fix, GError **err);

#endif
