// SPDX-License-Identifier: GPL-2.0-only
#include "mail/mend/indent.h"

#include <string.h>

#include "mail/text.h"

#define TAB 8

static bool is_case(const char *text)
{
	return text_matches("^(?:case\\b|default:)", text);
}

static bool is_label(const char *text)
{
	return text_matches("^\\w+:\\s*(?:/\\*.*)?$", text) && !is_case(text);
}

int indent_predict(const struct indent *indent, const char *text)
{
	if (indent->in_comment)
		return indent->comment + (*text == '*' ? 1 : 3);
	if (*text == '#' && !indent->in_macro)
		return 0;
	if (indent->depth)
		return indent
			->brackets[MIN(indent->depth, (int)G_N_ELEMENTS(indent->brackets)) - 1];
	if (*text == '{' && (indent->unfinished || indent->hanging))
		return indent->control || indent->in_macro ? indent->statement : 0;
	if (*text == '}' || is_case(text))
		return MAX(indent->block - TAB, 0);
	if (is_label(text))
		return 0;
	if (indent->hanging)
		return indent->statement + TAB;
	if (indent->unfinished)
		return indent->statement || indent->in_macro ? indent->statement + TAB : 0;
	if (text_matches("^else\\b", text))
		return MAX(indent->header, indent->block);
	return indent->block;
}

static void statement_start(struct indent *indent, const char *text, int column)
{
	if (is_case(text))
		indent->block = column + TAB;
	else if (!indent->hanging && !is_label(text) && !text_matches("^else\\b", text))
		indent->block = column;
	indent->statement = column;
	indent->control =
		text_matches("^(?:\\} )?(?:if|else|for|while|do|\\w*for_each\\w*)\\b", text);
}

static const char *skip_literal(const char *p)
{
	char quote = *p;

	while (p[1] && p[1] != quote)
		p += p[1] == '\\' && p[2] ? 2 : 1;
	return p[1] ? p + 1 : p;
}

static void bracket_open(struct indent *indent, const char *line, const char *bracket)
{
	const char *next = text_skip_space(bracket + 1);

	if (indent->depth < (int)G_N_ELEMENTS(indent->brackets))
		indent->brackets[indent->depth] = *next && *next != '\\' ?
							  text_width(line, next - line) :
							  indent->statement + TAB;
	indent->depth++;
}

/* Tracks brackets and comments, and returns the last character of code. */
static char code_follow(struct indent *indent, const char *line)
{
	char last = '\0';

	for (const char *p = line; *p; p++) {
		if (indent->in_comment) {
			indent->in_comment = p[0] != '*' || p[1] != '/';
			p += !indent->in_comment;
			continue;
		}
		if (p[0] == '/' && p[1] == '/')
			break;
		if (p[0] == '/' && p[1] == '*') {
			indent->in_comment = true;
			indent->comment = text_width(line, p++ - line);
			continue;
		}
		if (*p == '"' || *p == '\'')
			p = skip_literal(p);
		else if (*p == '(' || *p == '[' ||
			 (*p == '{' &&
			  (indent->depth || !text_matches("^\\s*(?:\\\\|/\\*.*)?$", p + 1))))
			bracket_open(indent, line, p);
		else if (strchr(")]}", *p) && indent->depth)
			indent->depth--;
		if (!strchr(" \t\\", *p))
			last = *p;
	}
	return last;
}

void indent_follow(struct indent *indent, const char *line)
{
	const char *text = text_skip_space(line);
	bool goes_on = g_str_has_suffix(line, "\\"), defines = *text == '#' && !indent->in_macro;
	bool is_code = *text && !indent->in_comment && !g_str_has_prefix(text, "/*");
	char last;

	if (defines && !goes_on)
		return;
	if (is_code && !indent->depth && (!indent->unfinished || *text == '{' || *text == '}'))
		statement_start(indent, text, text_width(line, text - line));
	last = code_follow(indent, line);
	if (last == ';' && !indent->control)
		indent->depth = 0;
	if (last && !indent->depth) {
		indent->hanging = indent->control && !strchr(";{}", last);
		indent->unfinished = !indent->hanging && !strchr(";{},", last) && !is_case(text) &&
				     !is_label(text);
		if (indent->hanging)
			indent->header = indent->statement;
		if (last == '{')
			indent->block = indent->statement + TAB;
		if (last == '{' || last == '}')
			indent->header = 0;
	}
	if (indent->in_macro && !goes_on)
		*indent = (struct indent){ 0 };
	indent->in_macro = goes_on && (defines || indent->in_macro);
}
