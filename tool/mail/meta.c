// SPDX-License-Identifier: GPL-2.0-only
#include "mail/meta.h"

#include <string.h>

#include "mail/changelog.h"
#include "mail/head.h"
#include "mail/people.h"
#include "mail/text.h"

#define SHA "([0-9a-f]{12,40})\\b"

static void notice_read(struct patch *patch, const char *text)
{
	g_autofree char *list = NULL;
	g_auto(GStrv) lines = NULL;
	char *id;

	patch->series = text_find(
		"(?:failed to|does not)\\s+apply\\s+to\\s+(?:the\\s+)?(\\d+\\.\\d+)-stable", text);
	if (!patch->series)
		return;
	patch->in_reply_to =
		text_find("--in-reply-to[\\s=]+['\"]?<?([\\w.+=-]+@[\\w-][\\w.-]*)", text);
	id = text_find("cherry-pick\\s+-x\\s+" SHA, text) ?: g_strdup(patch->own_id);
	if (id)
		patch->upstream_source = UPSTREAM_STATED;
	text_set(&patch->upstream, id);
	list = text_find("^Possible dependencies:\\s*((?s).*?)^thanks", text);
	lines = text_lines(list ?: "");
	for (char **line = lines; *line; line++)
		if (text_matches("^\\s*" SHA " \\(", *line) &&
		    (!patch->upstream || strncmp(g_strstrip(*line), patch->upstream, 12) != 0))
			g_ptr_array_add(patch->dependencies, g_strdup(*line));
}

static void author_complete(struct patch *patch)
{
	g_autofree char *signer = text_find("^Signed-off-by:(.*)", patch->message);

	if (signer && !patch->author_name && !patch->author_email) {
		people_set_author(patch, signer);
		patch_note_repair(patch, "The mail names no author, so its first signer is taken.");
	}
	people_reveal_all(patch, patch->message);
}

/* The last, since notes may show an earlier version's. */
static char *diffstat_find(char **line)
{
	char *found = NULL;

	for (; *line; line++)
		text_set(&found, text_find("^ ?(\\d+ files? changed, \\d+ [id].*)", *line));
	return found;
}

char *meta_read(struct patch *patch, const char *preamble)
{
	g_autoptr(GString) text = g_string_new(preamble);
	g_autofree char *above = NULL;
	g_auto(GStrv) lines = NULL;
	bool indented = false;
	char **body, **rest;

	text_replace(text, "\xc2\xa0", " ");
	text_replace(text, "^(From: +[\\w.+-]+) at ([\\w.-]+ \\()", "\\1@\\2");
	/* Pages set the headers as a table, or show the subject as their heading alone. */
	text_replace(text, "^(Subject|From|Date)\t", "\\1: ");
	if (!text_matches("^Subject:", text->str))
		text_replace(text, "^(\\[PATCH\\b[^]\n]{0,60}\\] )", "Subject: \\1");
	lines = text_lines(text->str);
	body = head_read(patch, lines, &indented);
	rest = body ? changelog_read(patch, body, indented) : lines;
	if (!patch->upstream && patch->own_id) {
		patch->upstream = g_strdup(patch->own_id);
		patch->upstream_source = UPSTREAM_OWN;
	}
	/* A changelog may tell of a notice, and is none. */
	if (body) {
		char *first = g_steal_pointer(body);

		above = g_strjoinv("\n", lines);
		*body = first;
	}
	notice_read(patch, above ?: preamble);
	author_complete(patch);
	return diffstat_find(rest);
}
