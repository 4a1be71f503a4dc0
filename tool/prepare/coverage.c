// SPDX-License-Identifier: GPL-2.0-only
#include "prepare/coverage.h"

#include "c/lex.h"

static void blank(char *from, const char *to)
{
	for (; from < to; from++) {
		if (*from != '\n')
			*from = ' ';
	}
}

static gboolean is_guard(const char *directive)
{
	return g_str_has_prefix(directive, "#ifdef HAVE_") ||
	       g_str_has_prefix(directive, "#if defined(HAVE_");
}

/* Finds the next outermost guard from a line's start. Returns its start, and sets its end. */
static char *next_guard(char *line, char **end)
{
	unsigned int depth = 0;
	char *start = NULL;

	for (; *line; line = **end ? *end + 1 : *end) {
		const char *word = line + strspn(line, " \t");

		*end = strchrnul(line, '\n');
		if (!start && is_guard(word))
			start = line;
		if (start && g_str_has_prefix(word, "#if"))
			depth++;
		else if (start && g_str_has_prefix(word, "#endif") && !--depth)
			break;
	}
	return start;
}

static void blank_guarded(char *code)
{
	for (char *start, *end = code; (start = next_guard(end, &end));)
		blank(start, end);
}

unsigned int coverage_idle_guards(const GRegex *spelling, const char *text)
{
	g_autofree char *code = c_strip_comments(text);
	unsigned int idle = 0;

	for (char *start, *end = code; (start = next_guard(end, &end));)
		idle += !g_regex_match_full(spelling, start, end - start, 0, 0, NULL, NULL);
	return idle;
}

unsigned int coverage_first_open(const GRegex *spelling, const char *text)
{
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *code = NULL;
	unsigned int line = 1;
	int start = 0;

	if (!g_regex_match(spelling, text, 0, NULL))
		return 0;
	code = c_strip_comments(text);
	blank_guarded(code);
	if (!g_regex_match(spelling, code, 0, &match))
		return 0;
	g_match_info_fetch_pos(match, 0, &start, NULL);
	for (int i = 0; i < start; i++)
		line += code[i] == '\n';
	return line;
}
