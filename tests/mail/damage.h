/* SPDX-License-Identifier: GPL-2.0-only */
/* What mailers, archives and clipboards do to a patch. */
#ifndef RB_TESTS_DAMAGE_H
#define RB_TESTS_DAMAGE_H

#include <string.h>

#include "mail/text.h"

static void crlf(GString *text)
{
	text_replace(text, "\n", "\r\n");
}

static void cr(GString *text)
{
	text_replace(text, "\n", "\r");
}

static void quote(GString *text)
{
	text_replace(text, "^(.+)$", "> \\1");
	g_string_prepend(text, "On Monday, somebody wrote:\n");
	g_string_append(text, "\nLooks right to me.\n");
}

static void entities(GString *text)
{
	g_autofree char *escaped = g_markup_escape_text(text->str, -1);

	g_string_assign(text, escaped);
}

static void page(GString *text)
{
	entities(text);
	text_replace(text, "^([-+@].*)$", "<span class=\"diff\">\\1</span>");
	g_string_prepend(text, "<html><head><title>Archive</title></head><body><pre>");
	g_string_append(text, "</pre><hr><a href=\"next\">next</a></body></html>\n");
}

static void expand(GString *text)
{
	g_autofree char *with_tabs = g_strdup(text->str);
	int column = 0;

	g_string_truncate(text, 0);
	for (const char *p = with_tabs; *p; p++) {
		int width = *p == '\t' ? 8 - column % 8 : 1;

		g_string_append_printf(text, "%*c", width, *p == '\t' ? ' ' : *p);
		column = *p == '\n' ? 0 : column + width;
	}
}

static void four_spaces(GString *text)
{
	text_replace(text, "\t", "    ");
}

static void no_break_spaces(GString *text)
{
	expand(text);
	text_replace(text, "  ", "\xc2\xa0 ");
}

static void lose_markers(GString *text)
{
	text_replace(text, "^ ", "");
}

static void wrap(GString *text)
{
	text_replace(text, "^(?=.{73})(.{20,71}[^ \t\n]) +(?=\\S)", "\\1\n");
}

static void collapse(GString *text)
{
	text_replace(text, "[ \t]+", " ");
	text_replace(text, "^ | $", "");
	text_replace(text, "\n\n+", "\n");
}

static void collapse_and_wrap(GString *text)
{
	collapse(text);
	wrap(text);
}

static void one_line(GString *text)
{
	size_t start = strstr(text->str, "diff --git") - text->str;
	g_autoptr(GString) diff = g_string_new(text->str + start);

	text_replace(diff, "\\s+", " ");
	g_string_truncate(text, start);
	g_string_append(text, diff->str);
}

static const struct damage {
	const char *name;
	void (*inflict)(GString *text);
	bool lossless; /* the patch must come back byte for byte */
} damages[] = {
	{ "crlf", crlf, true },
	{ "cr", cr, true },
	{ "quoted", quote, true },
	{ "entities", entities, true },
	{ "page", page, true },
	{ "tabs-expanded", expand, false },
	{ "four-spaces", four_spaces, false },
	{ "no-break-spaces", no_break_spaces, false },
	{ "markers-lost", lose_markers, false },
	{ "wrapped", wrap, false },
	{ "collapsed", collapse, false },
	{ "collapsed-wrapped", collapse_and_wrap, false },
	{ "one-line", one_line, false },
};

#endif
