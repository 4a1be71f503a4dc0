/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PREPARE_STORE_H
#define RB_PREPARE_STORE_H

#include "util/error.h"

/* In the state folder. It goes with the lock. */
#define STORE_STAGING ".fix-staging"

/* The admin's queue in STATE/queue, and the trees prepared with it in STATE/prepared. */
struct store {
	char *state;
	char *data; /* the package's folder */
	char **providers;
	GPtrArray *shipped; /* struct fix: the package's */
	GPtrArray *fixes; /* struct fix: the admin's; file is NULL until it is stored */
	GPtrArray *removed; /* struct fix: those whose files the commit deletes */
	int lock; /* start with -1 */
};

void store_clear(struct store *store);
#define auto_store __attribute__((cleanup(store_clear))) struct store

/* For writing, this waits for any other writer. */
bool store_open(struct store *store, const char *state, bool write, GError **err);

/* These change the queue in memory. Adding a fix that is there already changes nothing. */
bool store_add(struct store *store, const char *name, const char *reference, GError **err);
bool store_remove(struct store *store, const char *id, GError **err);

/* The provenance of the tree that the provider is built from, or NULL. */
char *store_provenance(const struct store *store, const char *provider);

#endif
