/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_KERNEL_ENDS_H
#define RB_KERNEL_ENDS_H

#include "util/error.h"

/* The text with LF for each CRLF. */
char *ends_strip(const char *text);

/* The text with the model's line ends: a line of the model keeps its own, a new one takes its neighbour's. */
char *ends_restore(const char *text, const char *model);

#endif
