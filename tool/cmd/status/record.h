/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CMD_STATUS_RECORD_H
#define RB_CMD_STATUS_RECORD_H

#include "util/error.h"

/* A record is an array of key=value lines. A key may repeat, and tabs divide a value. */

GPtrArray *record_parse(const char *text);

/* An empty record if the file cannot be read. */
GPtrArray *record_read(const char *dir, const char *name);

/* The key's first value, or NULL. */
const char *record_get(const GPtrArray *record, const char *key);

/* Every value of the key, as a string vector of exactly that many columns. */
GPtrArray *record_rows(const GPtrArray *record, const char *key, unsigned int columns);

#endif
