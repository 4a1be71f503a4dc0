/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_UTIL_ERROR_H
#define RB_UTIL_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define RB_ERROR g_quark_from_static_string("rdma-backport")

enum rb_error {
	RB_ERROR_INPUT, /* bad usage or input */
	RB_ERROR_REFUSED, /* understood, and not done for the reason given */
	RB_ERROR_TIMEOUT,
	RB_ERROR_SYSTEM, /* a program is missing or failed, a file cannot be written */
};

/* Every command exits with this on bad usage or input. */
#define EXIT_USAGE 2

/* Sets the error and is false, so that a caller can return it. */
#define fail(err, code, ...) (g_set_error(err, RB_ERROR, code, __VA_ARGS__), false)

#endif
