/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_MAIL_TEXT_H
#define RB_MAIL_TEXT_H

#include "util/error.h"

/*
 * Regular expressions over bytes, since a mail need not be UTF-8. ^ and $ match
 * at each line. A pattern is compiled once, so it must be a constant.
 */
GRegex *text_regex(const char *pattern);
bool text_matches(const char *pattern, const char *text);
/* The first group of the first match, or NULL. */
char *text_find(const char *pattern, const char *text);
/* True if anything changed. The replacement may refer to groups as \1. */
bool text_replace(GString *text, const char *pattern, const char *replacement);

/* Takes value, stripped, in place of *field. A blank or NULL one changes nothing. */
void text_set(char **field, char *value);

/* The lines, without their newlines. */
char **text_lines(const char *text);
char **text_skip_blank(char **line);
/* The first line that opens a paragraph with fewer than four spaces, or the NULL after the last. */
char **text_find_outdent(char **line);
/* The first line that matches, or the NULL after the last. */
char **text_find_line(char **line, const char *pattern);
const char *text_skip_space(const char *line);
bool text_is_blank(const char *line);
/* The column reached after len bytes (-1: all), with tabs of eight. */
int text_width(const char *line, gssize len);
/* The line with all white space taken out. */
char *text_squeeze(const char *line);

#endif
