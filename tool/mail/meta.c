// SPDX-License-Identifier: GPL-2.0-only
/* Finds title, author and changelog in a mail, in git show's output or on a cgit page. */
#include "mail/meta.h"

#include <stdlib.h>
#include <string.h>

#include "mail/text.h"

#define HEADER "^[A-Z][A-Za-z-]*:(?:\\s|$)"
#define SHA "([0-9a-f]{12,40})\\b"
#define CGIT_ROW "^[| \t]*+(?:author|committer|commit|tree|parent|download)[ \t]*[|\t]"
#define MESSAGE_END                                                                           \
	"^(?:---\\s*$|Diffstat\\b|Index: |```|\\{(?:code|noformat)| ?\\S+ +\\| +\\d+ [-+]*$|" \
	" ?\\d+ files? changed)"

bool meta_starts_patch(const char *text)
{
	return text_matches("^(?:Subject:|commit [0-9a-f]{40}\\b|From [0-9a-f]{40} )", text);
}

bool meta_address_is_whole(const char *address)
{
	return address && text_matches("\\A[\\w.+=%'/-]+@[\\w-]+(?:\\.[\\w-]+)+\\z", address) &&
	       !text_matches("\\.\\.|[@.]x{4,}(?:\\.|$)", address);
}

static void set(char **field, char *value)
{
	if (value && *g_strstrip(value)) {
		g_free(*field);
		*field = value;
	} else {
		g_free(value);
	}
}

static void author_set(struct patch *patch, const char *value)
{
	g_autofree char *address =
		text_find("<([^<>]*)>", value) ?: text_find("(?<!\\S)(\\S+@\\S+)", value);
	g_autoptr(GString) name = g_string_new(value);

	text_replace(name, "<.*|(?<!\\S)\\S+@\\S+|\\[email.*|[\"()]", "");
	g_clear_pointer(&patch->author_name, g_free);
	g_clear_pointer(&patch->author_email, g_free);
	set(&patch->author_name, g_strdup(name->str));
	if (meta_address_is_whole(address))
		patch->author_email = g_strdup(address);
}

static void title_set(struct patch *patch, const char *subject, struct meta_place *place)
{
	g_autoptr(GString) title = g_string_new(subject);
	g_autofree char *number = text_find("\\[[^][]*?\\b(\\d{1,4}/\\d{1,4})\\]", subject);

	if (number) {
		place->number = strtoul(number, NULL, 10);
		place->total = strtoul(strchr(number, '/') + 1, NULL, 10);
	}
	place->reply = text_matches("(?i)^\\s*Re:", subject);
	text_replace(title, "\\s+", " ");
	text_replace(title, "(?i)^(?: ?(?:(?:Re|Fwd?|AW|WG):|\\[[^]]*\\])){0,20} ?", "");
	text_replace(title,
		     "^(?:FAILED: patch|Patch) \"(?:\\[PATCH\\] )?(.*)\" (?:failed|has been).*",
		     "\\1");
	set(&patch->title, g_strdup(title->str));
}

/* Whether a line that lost its indentation still belongs to the header above it. */
static bool continues_header(char **line)
{
	return !text_is_blank(*line) && !text_matches(HEADER "|^commit |^\\[ Upstream", *line) &&
	       (g_ascii_isspace(**line) || (strlen(line[-1]) > 55 && line[1] &&
					    (text_is_blank(line[1]) || g_ascii_islower(**line) ||
					     text_matches("^(?:From|Date|To|Cc):", line[1]))));
}

/* Reads a run of headers, and returns the line after them. */
static char **headers_read(struct patch *patch, char **line, struct meta_place *place)
{
	while (*line && text_matches(HEADER, *line) &&
	       !text_matches("^(?:Fixes|Link|[A-Za-z-]+-by):", *line)) {
		g_autoptr(GString) header = g_string_new(*line);
		const char *value;

		for (line++; *line && continues_header(line); line++)
			g_string_append_printf(header, " %s", text_skip_space(*line));
		value = strchr(header->str, ':') + 1;
		if (text_matches("^(?:From|Author):", header->str))
			author_set(patch, value);
		else if (text_matches("^(?:Author)?Date:", header->str))
			set(&patch->date, g_strdup(value));
		else if (g_str_has_prefix(header->str, "Subject:"))
			title_set(patch, value, place);
	}
	return line;
}

static char **skip_blank(char **line)
{
	while (*line && text_is_blank(*line))
		line++;
	return line;
}

static char **find_last(char **lines, const char *pattern)
{
	char **found = NULL;

	for (; *lines; lines++)
		if (text_matches(pattern, *lines))
			found = lines;
	return found;
}

static char **mail_head_read(struct patch *patch, char **lines, char **subject,
			     struct meta_place *place)
{
	char **line = subject;

	for (char **above = subject; above > lines && !text_is_blank(above[-1]); above--) {
		if (text_matches(HEADER, above[-1]))
			line = above - 1;
		else if (!g_ascii_isspace(above[-1][0]))
			break;
	}
	while (line <= subject)
		line = MAX(headers_read(patch, line, place), line + 1);
	/* Some archives set each header apart, and a sender names the author in the body. */
	for (;;) {
		line = skip_blank(line);
		/* Only what headers_read() takes, or this would not advance. */
		if (*line && text_matches("^(?:From|Date|To|Cc|Message-I[dD]):.", *line) &&
		    text_matches(HEADER, *line))
			line = headers_read(patch, line, place);
		else if (*line && text_matches("-stable review patch\\.|^-{10,}$", *line))
			line++;
		else
			return line;
	}
}

static char **show_head_read(struct patch *patch, char **commit, struct meta_place *place)
{
	g_autoptr(GString) title = g_string_new(NULL);
	char **line = skip_blank(headers_read(patch, commit + 1, place));

	set(&patch->upstream, text_find(SHA, *commit));
	for (char **body = line; *body; body++)
		if (g_str_has_prefix(*body, "    "))
			memmove(*body, *body + 4, strlen(*body) - 3);
	for (; *line && !text_is_blank(*line); line++)
		g_string_append_printf(title, " %s", *line);
	set(&patch->title, g_strdup(title->str));
	return line;
}

static char **cgit_head_read(struct patch *patch, char **line)
{
	for (; *line && (text_matches(CGIT_ROW "|^[-| ]*$", *line)); line++) {
		g_autofree char *author = text_find("^[| \t]*author[| \t]+([^|\t]+)", *line);

		if (author) {
			author_set(patch, author);
			set(&patch->date,
			    text_find("(\\d{4}-\\d\\d-\\d\\d [\\d:]+ [-+]\\d{4})", *line));
		}
		set(&patch->upstream, text_find("^[| \t]*commit[| \t]+" SHA, *line));
	}
	if (*line)
		set(&patch->title, g_strdup(*line++));
	return line;
}

static void message_read(struct patch *patch, char **line)
{
	g_autoptr(GString) message = g_string_new(NULL);

	for (; *line && !text_matches(MESSAGE_END, *line); line++) {
		char *id = text_find("(?i)^\\s*(?|commit " SHA
				     " upstream\\.?|\\[ ?Upstream commit " SHA " ?\\]|"
				     "\\(cherry picked from commit " SHA "\\))\\s*$",
				     *line);

		if (id)
			set(&patch->upstream, id);
		else
			g_string_append_printf(message, "%s\n",
					       g_strchomp(*line) +
						       g_str_has_prefix(*line, ">From "));
	}
	text_replace(message, "\\A\n+|(?<=[^\n]\n)\n++\\z", "");
	/* Pipermail's spelling hides nothing. */
	text_replace(message, "<([\\w.+-]+) at ([\\w.-]+)>", "<\\1@\\2>");
	g_free(patch->message);
	patch->message = g_strdup(message->str);
}

/* The title runs to its closing bracket, over up to three lines. */
static void fixes_read(struct patch *patch)
{
	g_autoptr(GMatchInfo) match = NULL;
	GRegex *trailer = text_regex(
		"(?i)^[ \t]*Fixes:\\s*(?:commit\\s+)?([0-9a-f]{7,40})\\b:?"
		"(\\s*\\((?:.*[^)\\s][ \t]*\n(?![\\w-]+-by:|Fixes:|Cc:|Link:|Closes:|\n)){0,2}.*|.*)");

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

static void notice_read(struct patch *patch, const char *text)
{
	g_autofree char *list = NULL;
	g_auto(GStrv) lines = NULL;

	patch->series = text_find(
		"(?:failed to|does not)\\s+apply\\s+to\\s+(?:the\\s+)?(\\d+\\.\\d+)-stable", text);
	if (!patch->series)
		return;
	patch->in_reply_to =
		text_find("--in-reply-to[\\s=]+['\"]?<?([\\w.+=-]+@[\\w-][\\w.-]*)", text);
	set(&patch->upstream, text_find("cherry-pick\\s+-x\\s+" SHA, text));
	list = text_find("^Possible dependencies:\\s*((?s).*?)^thanks", text);
	lines = text_lines(list ?: "");
	for (char **line = lines; *line; line++)
		if (text_matches("^\\s*" SHA " \\(", *line) &&
		    (!patch->upstream || strncmp(g_strstrip(*line), patch->upstream, 12) != 0))
			g_ptr_array_add(patch->dependencies, g_strdup(*line));
}

void meta_read(struct patch *patch, const char *preamble, struct meta_place *place)
{
	g_autoptr(GString) text = g_string_new(preamble);
	g_auto(GStrv) lines = NULL;
	char **head, **body = NULL;

	text_replace(text, "^(From: +[\\w.+-]+) at ([\\w.-]+ \\()", "\\1@\\2");
	/* Pages set the headers as a table, or show the subject as their heading alone. */
	text_replace(text, "^(Subject|From|Date)\t", "\\1: ");
	if (!text_matches("^Subject:", text->str))
		text_replace(text, "^(\\[PATCH\\b[^]\n]{0,60}\\] )", "Subject: \\1");
	lines = text_lines(text->str);
	head = find_last(lines, "^>?From (?!0{40})[0-9a-f]{40} Mon Sep 17");
	if (head)
		patch->upstream = text_find(SHA, *head);
	head = find_last(lines, "^commit [0-9a-f]{40}(?: \\(.*\\))?$");
	if (head && head[1] && text_matches("^(?:Author|Merge):", head[1]))
		body = show_head_read(patch, head, place);
	head = body ? NULL : find_last(lines, "^Subject:");
	if (head)
		body = mail_head_read(patch, lines, head, place);
	head = body ? NULL : find_last(lines, "^[| \t]*+author[ \t]*[|\t]");
	if (head)
		body = cgit_head_read(patch, head);
	if (body)
		message_read(patch, body);
	fixes_read(patch);
	notice_read(patch, preamble);
	if (!patch->author_name && !patch->author_email) {
		g_autofree char *signer = text_find("^Signed-off-by:(.*)", patch->message);

		if (signer) {
			author_set(patch, signer);
			patch_note_repair(
				patch, "The mail names no author, so its first signer is taken.");
		}
	}
	meta_reveal_all(patch, patch->message);
}

void meta_reveal(struct patch *patch, const char *name, const char *address)
{
	g_auto(GStrv) lines = text_lines(patch->message);
	GString *message = g_string_new(NULL);

	if (!patch->author_email && !g_strcmp0(patch->author_name, name))
		patch->author_email = g_strdup(address);
	for (char **line = lines; *line; line++) {
		g_autofree char *who = text_find("^[A-Za-z-]+: +\"?([^<\"]*[^<\" ])\"? *<", *line);
		g_autofree char *had = text_find("<([^<>]*)>", *line);

		if (had && !g_strcmp0(who, name) && !meta_address_is_whole(had))
			g_string_append_printf(message, "%.*s<%s%s\n", (int)strcspn(*line, "<"),
					       *line, address, strrchr(*line, '>'));
		else
			g_string_append_printf(message, "%s\n", *line);
	}
	g_free(patch->message);
	patch->message = g_string_free(message, FALSE);
}

void meta_reveal_all(struct patch *patch, const char *text)
{
	g_autofree char *people = g_strdup(text);
	g_autoptr(GMatchInfo) match = NULL;
	GRegex *person = text_regex("(?:^|[:,]) *+\"?([^:,<>\"\n]{1,100}?)\"? *<([^<>\n]{1,200})>");

	g_regex_match(person, people, 0, &match);
	for (int i = 0; i < 50 && g_match_info_matches(match); i++) {
		g_autofree char *name = g_match_info_fetch(match, 1);
		g_autofree char *address = g_match_info_fetch(match, 2);

		if (meta_address_is_whole(address))
			meta_reveal(patch, name, address);
		g_match_info_next(match, NULL);
	}
}
