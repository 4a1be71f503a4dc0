// SPDX-License-Identifier: GPL-2.0-only
#include "mail/changelog.h"

#include <string.h>

#include "mail/text.h"

#define SHA "([0-9a-f]{12,40})\\b"
#define STATES_UPSTREAM \
	"(?i)^\\s*(?|commit " SHA " upstream\\.?|\\[ ?Upstream commit " SHA " ?\\])\\s*$"
#define PICKED "^\\((?:cherry[ -]picked|backported) from commit " SHA "[^()]*\\)$"
#define TAG "^(?:[\\w-]+: |\\[.*\\]$)"
#define WRAPS "\n(?![\\w-]+-by:|Fixes:|Cc:|Link:|Closes:|\n)"
#define FENCE "^(?:```|\\{(?:code|noformat))"
#define DIFFSTAT "^(?:Diffstat\\b|Index: | ?\\S+ +\\| +\\d+ [-+]*$| ?\\d+ files? changed)"

/* A changelog may hold anything, so only what follows the sign-off can end it. */
static char **changelog_end(char **lines)
{
	char **signer = text_find_line(lines, "^Signed-off-by:");
	char **line = *signer ? signer : lines;
	char **rule = text_find_line(line, "^---\\s*$");

	if (*rule)
		return rule;
	for (; *line && !text_matches(DIFFSTAT, *line); line++) {
		char **closing =
			text_matches(FENCE, *line) ? text_find_line(line + 1, FENCE) : line;

		/* One that stays open is around the diff. */
		if (!*closing)
			break;
		line = closing;
	}
	return line;
}

/* git indents the whole message. A backporter may have signed below it. */
static char **shown_end(char **lines)
{
	char **end = MIN(text_find_outdent(lines), text_find_line(lines, "^---\\s*$"));

	if (*end && text_matches("^(?:[\\w-]+-by:|\\(cherry |\\[)", *end))
		end = changelog_end(end);
	for (char **line = lines; line < end; line++)
		if (g_str_has_prefix(*line, "    "))
			memmove(*line, *line + 4, strlen(*line) - 3);
	return end;
}

/* After a tag or a whole sentence. Some line above is not blank. */
static bool opens_paragraph(char **line)
{
	char **above = line - 1;

	while (text_is_blank(*above))
		above--;
	return text_matches(TAG, *above) || (above < line - 1 && g_str_has_suffix(*above, "."));
}

/*
 * stable puts the line first, and distributions below their own tags. Further down it may be
 * part of a sentence, as in a revert, or be about another commit.
 */
static bool upstream_read(struct patch *patch, char **line, bool first)
{
	g_autofree char *id = text_find(STATES_UPSTREAM, *line);

	if (!id || (!first && (g_ascii_isspace(**line) || !opens_paragraph(line))))
		return false;
	text_set(&patch->upstream, g_ascii_strdown(id, -1));
	patch->upstream_source = first ? UPSTREAM_STATED : UPSTREAM_MENTIONED;
	return true;
}

/* The title runs to its closing bracket, over up to three lines. */
static void fixes_read(struct patch *patch)
{
	g_autoptr(GMatchInfo) match = NULL;
	GRegex *trailer = text_regex("(?i)^[ \t]*Fixes:\\s*(?:commit\\s+)?([0-9a-f]{7,40})\\b:?"
				     "(\\s*\\([\"'](?:(?!.*[\"'] ?\\)).*" WRAPS "){0,2}.*|"
				     "\\s*\\((?:.*[^)\\s] *" WRAPS "){0,2}.*|.*)");

	for (g_regex_match(trailer, patch->message, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_autofree char *found = g_match_info_fetch(match, 1);
		g_autofree char *rest = g_match_info_fetch(match, 2);
		g_autofree char *id = g_ascii_strdown(found, -1);
		g_autoptr(GString) title = g_string_new(rest);

		text_replace(title, "\\s+", " ");
		text_replace(
			title,
			"^ ?(?|\\( ?[\"'](.*)[\"'] ?\\).*|\\(\"?(.*?)\\)?\\.? ?|\"(.*)\".*|(.*?) ?)$",
			"\\1");
		patch_add_fixes(patch, id, title->len ? title->str : NULL);
	}
}

char **changelog_read(struct patch *patch, char **lines, bool indented)
{
	g_autoptr(GString) message = g_string_new(NULL);
	char **end = indented ? shown_end(lines) : changelog_end(lines);
	bool stated = false, first = true;

	for (char **line = lines; line < end; line++) {
		if (!stated && (stated = upstream_read(patch, line, first)))
			continue;
		g_strchomp(*line);
		first = first && (!**line || text_matches(TAG, *line));
		g_string_append_printf(message, "%s\n", *line + g_str_has_prefix(*line, ">From "));
	}
	text_replace(message, "\\A\n+|(?<=[^\n]\n)\n++\\z", "");
	/* Pipermail's spelling hides nothing. */
	text_replace(message, "<([\\w.+-]+) at ([\\w.-]+)>", "<\\1@\\2>");
	g_free(patch->message);
	patch->message = g_strdup(message->str);
	fixes_read(patch);
	/* A mainline commit may have this line too, from a maintainer's tree. */
	if (!patch->upstream && (patch->upstream = text_find(PICKED, patch->message)))
		patch->upstream_source = UPSTREAM_MENTIONED;
	return end;
}

static bool is_diff_line(const char *line)
{
	return text_matches(
		"^(?:[-+ \t@\\\\]|={4}|diff -|index |(?:new|old|deleted) (?:file )?mode )", line);
}

char *changelog_quote(const char *message)
{
	g_auto(GStrv) lines = text_lines(message);
	GString *out = g_string_new(NULL);
	bool in_diff = false;

	for (char **line = lines; *line; line++) {
		const char *mark = "";

		in_diff = text_matches("^(?:diff -|Index: |--- \\S|@@ -\\d)", *line) ||
			  (in_diff &&
			   (**line ? is_diff_line(*line) : line[1] && is_diff_line(line[1])));
		if (in_diff)
			mark = **line ? "> " : ">";
		else if (text_matches("^(?:---\\s*$|From .*\\d:\\d\\d:\\d\\d)", *line) ||
			 (line == lines &&
			  text_matches("(?i)^(?:From:|Subject:|Date:|\\[PATCH\\])", *line)))
			mark = " ";
		g_string_append_printf(out, "%s%s\n", mark, *line);
	}
	return g_string_free(out, FALSE);
}
