/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef GUEST_CONTROL_H
#define GUEST_CONTROL_H

#include <stdbool.h>

/* Sends words to the models. @reply lasts until the next call. Exits if there are no models. */
bool control_ask(const char *request, const char **reply);

#endif
