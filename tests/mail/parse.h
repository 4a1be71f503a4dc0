/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_TESTS_PARSE_H
#define RB_TESTS_PARSE_H

#include <string.h>

#include "mail/read.h"

static inline GPtrArray *parse(const char *data, gssize len)
{
	g_autoptr(GError) err = NULL;
	GPtrArray *patches = mail_parse("mail", data, len < 0 ? strlen(data) : (size_t)len, &err);

	g_assert_no_error(err);
	return patches;
}

static inline void assert_rejected(const char *data, gssize len, const char *reason)
{
	g_autoptr(GError) err = NULL;
	g_autoptr(GPtrArray) patches =
		mail_parse("mail", data, len < 0 ? strlen(data) : (size_t)len, &err);

	g_assert_null(patches);
	g_assert_error(err, RB_ERROR, RB_ERROR_INPUT);
	if (!strstr(err->message, reason))
		g_error("'%s' does not say '%s'", err->message, reason);
}

#endif
