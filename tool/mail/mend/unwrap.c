// SPDX-License-Identifier: GPL-2.0-only
/* Takes off what pages, tickets, terminals and replies put around a mail. */
#include "mail/mend/unwrap.h"

#include <stdlib.h>
#include <string.h>

#include "mail/text.h"

#define ENTITY "&(?:[a-z]{2,6}|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});"
#define COMMON_ENTITY "&(?:lt|gt|amp|quot|apos|nbsp|#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6});"
#define FIRST_HUNK "@@ -[0-9]"

const char *unwrap_describe(enum wrapping wrapping)
{
	switch (wrapping) {
	case WRAP_HTML:
		return "The mail was taken out of an HTML page.";
	case WRAP_ENTITIES:
		return "HTML entities were decoded.";
	case WRAP_QUOTED:
		return "The patch was taken out of a quotation.";
	case WRAP_SPACES:
		return "Padding and special spaces were removed.";
	case WRAP_PUNCTUATION:
		return "Typographic quotes were made plain.";
	default:
		return "Lines that were cut at a fixed column were joined.";
	}
}

static gboolean entity_decode(const GMatchInfo *match, GString *out, G_GNUC_UNUSED gpointer data)
{
	static const char *const named[][2] = {
		{ "&lt;", "<" },     { "&gt;", ">" },	    { "&amp;", "&" },  { "&quot;", "\"" },
		{ "&apos;", "'" },   { "&nbsp;", " " },	    { "&plus;", "+" }, { "&minus;", "-" },
		{ "&commat;", "@" }, { "&hellip;", "..." },
	};
	g_autofree char *entity = g_match_info_fetch(match, 0);
	const char *plain = entity;

	if (entity[1] == '#') {
		bool hex = g_ascii_tolower(entity[2]) == 'x';
		gunichar c = strtoul(entity + 2 + hex, NULL, hex ? 16 : 10);

		if (c && g_unichar_validate(c)) {
			g_string_append_unichar(out, c);
			return FALSE;
		}
	}
	for (size_t i = 0; i < G_N_ELEMENTS(named); i++)
		if (!strcmp(entity, named[i][0]))
			plain = named[i][1];
	g_string_append(out, plain);
	return FALSE;
}

static void entities_decode(GString *text)
{
	g_autofree char *plain = g_regex_replace_eval(text_regex(ENTITY), text->str, text->len, 0,
						      0, entity_decode, NULL, NULL);

	if (plain)
		g_string_assign(text, plain);
}

/* Code may hold what looks like an entity: in a string, in a comment, and in "p = &lt;". */
static bool entities_are_damage(const char *text)
{
	const char *diff = strstr(text, "@@");
	g_autoptr(GString) code = NULL;

	if (!diff || !text_matches(COMMON_ENTITY, text))
		return false;
	if (text_matches("^(?:From|Author|Signed-off-by):[^<\n]{0,200}&(?:amp;)?lt;", text))
		return true;
	if (text_matches("^\\+\\+\\+ \\S+\\.(?:xml|html|tmpl|svg|xsl|rst)\\b", text))
		return false;
	code = g_string_new(diff);
	text_replace(
		code,
		"\"(?:[^\"\\\\\n]|\\\\.){0,200}+\"|/[*/].*|^.[ \t]*+\\* .*|(?:=|return) &[a-z]+;$",
		"");
	return text_matches(COMMON_ENTITY, code->str);
}

/* Markup counts only where it cannot be the patch's own: before the diff, or on its @@ line. */
static bool is_html(const char *text)
{
	const char *hunk = strstr(text, "@@");
	g_autofree char *head = hunk ? g_strndup(text, hunk - text) : NULL;

	return head &&
	       text_matches("(?i)<(?:!doctype html|html|body|pre|div|span|br|td)[ />]", head) &&
	       text_matches("(?i)</(?:html|body|pre|div|span|td)>|<br ?/?>", hunk);
}

static void html_strip(GString *text)
{
	text_replace(text, "(?i)<(script|style|title)\\b[^<]*+(?:<(?!/\\1|\\1)[^<]*+){0,200}</\\1>",
		     "");
	text_replace(text, "(?i)</t[dh]>\\s*+(?=<t[dh])", "\t");
	text_replace(text, "(?i)(?:<br ?/?>\n?)?(?:</(?:div|p|tr|li|h[1-6])>\n?){1,9}|<br ?/?>\n?",
		     "\n");
	text_replace(text, "(?i)</?pre\\b[^<>]*+>", "\n");
	/* By name, since some pages leave <linux/types.h> and <a@b.org> unescaped. */
	text_replace(
		text,
		"(?i)<(?:!doctype|/?(?:a|b|i|u|p|em|strong|span|div|font|code|tt|html|head|body|meta|link|table|tbody|t[rdh]|[uo]l|li|h[1-6r]|img|form|input|small|blockquote|wbr))(?:\\s[^<>]*+)?/?>",
		"");
}

static bool is_quoted(const char *line, const char *mark)
{
	return *mark ? text_skip_space(line)[0] == *mark : true;
}

/*
 * An unquoted line in a quotation is the replier's, and goes, unless a mailer
 * broke it off the long quoted line above.
 */
static bool is_broken_off(const char *above, const char *line)
{
	return !text_is_blank(line) && text_width(above, -1) + strcspn(line, " \t") >= 70 &&
	       !text_matches("[;{}]\\s*$", above);
}

static bool unquote(GString *text)
{
	g_autofree char *prefix = NULL, *mark = NULL;
	g_auto(GStrv) lines = NULL;
	bool inside = false, in_diff = false;

	if (text_matches("^" FIRST_HUNK, text->str))
		return false;
	prefix = text_find("^([> \t|]{1,40})" FIRST_HUNK, text->str);
	if (!prefix)
		return false;
	mark = g_strstrip(g_strdup(prefix));
	lines = text_lines(text->str);
	g_string_truncate(text, 0);
	for (char **line = lines; *line; line++) {
		size_t shared = 0;

		while (prefix[shared] && prefix[shared] == (*line)[shared])
			shared++;
		if (is_quoted(*line, mark)) {
			g_string_append_printf(text, "%s\n", *line + shared);
			inside = true;
			in_diff |= g_str_has_prefix(*line + shared, "@@ -");
		} else if (inside && !in_diff && !**line && line[1] && is_quoted(line[-1], mark) &&
			   is_quoted(line[1], mark)) {
			/* Some mailers put no mark on an empty line. */
			g_string_append_c(text, '\n');
		} else if (!inside && g_str_has_prefix(*line, "Subject:")) {
			g_string_append(text, *line);
			while (line[1] && g_ascii_isspace(line[1][0]))
				g_string_append(text, *++line);
			g_string_append(text, "\n\n");
		} else if (inside && is_quoted(line[-1], mark) && is_broken_off(line[-1], *line)) {
			g_string_append_printf(text, "%s\n", *line);
		}
	}
	return true;
}

#define ODD_SPACE "\xc2\xa0|\xe2\x80[\x82\x83\x87\x89\xaf]"
#define NO_SPACE "\xe2\x80\x8b|\xef\xbb\xbf"

/* An author may write one in prose, a string or a comment, or remove one from code. */
static bool odd_spaces_are_damage(const char *text)
{
	const char *diff = strstr(text, "\n@@ -");

	if (!diff || text_matches("^(?:[\\w-]+:|(?:diff|index|---|\\+\\+\\+|@@) ?.*?)(?:" ODD_SPACE
				  "|" NO_SPACE ")",
				  text))
		return true;
	if (!strchr(diff, '\t') && text_matches("^- ?(?:" ODD_SPACE ")", diff))
		return true;
	if (!text_matches("^\\+\\+\\+ \\S+\\.[ch]\\b", text))
		return text_matches("^[+ ]?[ \t]*(?:" ODD_SPACE "|" NO_SPACE ")", diff);
	return text_matches(
		"^(?!-|.[ \t]*+\\*)(?:(?!/[*/])[^\"\n])*?(?:" ODD_SPACE "|" NO_SPACE ")", diff);
}

static bool unpad(GString *text, bool from_page)
{
	bool changed = false;

	if (text_matches(ODD_SPACE "|" NO_SPACE, text->str) &&
	    (from_page || odd_spaces_are_damage(text->str))) {
		changed |= text_replace(text, ODD_SPACE, " ");
		changed |= text_replace(text, NO_SPACE, "");
	}
	/* No diff program ends these lines with a space, so all lines have been padded. */
	if (text_matches("^\\+\\+\\+ \\S+[ \t]+\n" FIRST_HUNK ".*[ \t]$", text->str))
		changed |= text_replace(text, "(?<![ \t])[ \t]++$", "");
	if (text_matches("^--- .*\n\n\\+\\+\\+ .*\n\n" FIRST_HUNK ".*\n\n", text->str))
		changed |= text_replace(text, "\n\n", "\n");
	return changed;
}

/* A word processor changes every quote, so one plain quote in the diff clears it. */
static bool unsmarten(GString *text)
{
	/* In prose they are the author's. */
	const char *diff = text_matches("\\+\\+\\+\\s\\S+(?:\\.[ch]|Kconfig)\\b", text->str) ?
				   strstr(text->str, "@@ -") :
				   NULL;
	bool double_quotes =
		diff && !strchr(diff, '"') &&
		text_matches("^(?!-|.[ \t]*+\\*)(?:(?!/[*/]).)*?\xe2\x80[\x9c\x9d]", diff);
	bool single_quotes =
		diff && !strchr(diff, '\'') &&
		text_matches(
			"^(?!-|.[ \t]*+\\*)(?:(?!/[*/])[^\"\n])*?\xe2\x80[\x98\x99]\\\\?.\xe2\x80\x99",
			diff);

	if (double_quotes)
		text_replace(text, "\xe2\x80[\x9c\x9d]", "\"");
	if (single_quotes)
		text_replace(text, "\xe2\x80[\x98\x99]", "'");
	return double_quotes || single_quotes;
}

static bool lacks_marker(const char *line)
{
	return *line && !strchr(" \t+-\\@", *line) &&
	       !text_matches("^(?:diff -|index [0-9a-f]|Index: |===)", line);
}

/*
 * A terminal cuts lines at its last column, even within a word. A mailer breaks
 * between words, and so at columns that differ.
 */
static bool unfold(GString *text)
{
	g_auto(GStrv) lines = text_lines(text->str);
	int first = 0, end, widest = 0, cuts = 0;

	while (lines[first] && !g_str_has_prefix(lines[first], "diff -") &&
	       !g_str_has_prefix(lines[first], "+++ "))
		first++;
	for (end = first; lines[end] && !text_matches("^-- ?$", lines[end]); end++)
		widest = MAX(widest, text_width(lines[end], -1));
	for (int i = first + 1; i < end; i++) {
		if (!lacks_marker(lines[i]))
			continue;
		if (text_width(lines[i - 1], -1) != widest)
			return false;
		cuts++;
	}
	if (cuts < 3)
		return false;
	g_string_truncate(text, 0);
	for (int i = 0; lines[i]; i++) {
		if (i > first && i < end && lacks_marker(lines[i]))
			g_string_truncate(text, text->len - 1);
		g_string_append_printf(text, "%s\n", lines[i]);
	}
	return true;
}

unsigned int unwrap(GString *text)
{
	unsigned int found = 0;

	text_replace(text, "\r\r?\n|\r", "\n");
	text_replace(text, "\x1b\\[[0-9;]{0,20}[mK]", "");
	text_replace(text, "(?:&#64;|&#x40;|&commat;){2}", "@@");
	if (is_html(text->str)) {
		html_strip(text);
		entities_decode(text);
		found |= WRAP_HTML;
	}
	/* A page that shows another page's source has them twice. */
	for (int i = 0; i < 2 && entities_are_damage(text->str); i++) {
		entities_decode(text);
		found |= WRAP_ENTITIES;
	}
	found |= unpad(text, found) ? WRAP_SPACES : 0;
	found |= unquote(text) ? WRAP_QUOTED : 0;
	found |= unsmarten(text) ? WRAP_PUNCTUATION : 0;
	found |= unfold(text) ? WRAP_FOLDED : 0;
	return found;
}
