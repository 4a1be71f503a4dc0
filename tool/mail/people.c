// SPDX-License-Identifier: GPL-2.0-only
/* Names and addresses, as mailers, lists and archives spell them. */
#include "mail/people.h"

#include <string.h>

#include "mail/text.h"

#define LIST_ADDRESS "(?i)@(?:lists?\\.|vger\\.|googlegroups\\.)|^devnull\\+"

bool address_is_whole(const char *address)
{
	return address && text_matches("\\A[\\w.+=%'/-]+@[\\w-]+(?:\\.[\\w-]+)+\\z", address) &&
	       !text_matches("\\.\\.|[@.]x{4,}(?:\\.|$)", address);
}

static char *address_of(const char *person)
{
	return text_find("(?|<([^<>]*)>|\\[mailto:([^][]*)\\])", person) ?:
		       text_find("(?<!\\S)(\\S+@\\S+)", person);
}

static char *name_of(const char *person)
{
	g_autofree char *comment =
		text_find("^\\s*(?:<[^<>]*>|\\S+@\\S+) *\\((.*)\\)\\s*$", person);
	g_autoptr(GString) name = g_string_new(comment ?: person);
	char *plain = NULL;

	text_replace(name, "<.*|\\[(?:email|mailto:).*|(?<!\\S)\\S+@\\S+", "");
	/* Quotes inside a name are a nickname's. */
	if (text_matches("^\\s*\"", name->str))
		text_replace(name, "\"|\\\\(.)", "\\1");
	text_replace(name, "\\s+", " ");
	text_set(&plain, g_strdup(name->str));
	return plain;
}

/* People name their employer in one place and not in another. */
static bool same_name(const char *a, const char *b)
{
	g_autoptr(GString) first = g_string_new(a), second = g_string_new(b);

	text_replace(first, "\\([^()]*\\)|[ \"]", "");
	text_replace(second, "\\([^()]*\\)|[ \"]", "");
	return first->len && !g_ascii_strcasecmp(first->str, second->str);
}

void people_set_author(struct patch *patch, const char *value)
{
	g_autofree char *behalf = text_find("(?i)\\bon behalf of +(.*)", value);
	g_autofree char *address = address_of(behalf ?: value);
	g_autofree char *name = name_of(behalf ?: value);
	char *relayed = text_find("^'?(.+?)'? \\(?via \\S", name ?: "");

	g_free(patch->author_name);
	g_clear_pointer(&patch->author_email, g_free);
	if (!relayed && address_is_whole(address) && !text_matches(LIST_ADDRESS, address))
		patch->author_email = g_steal_pointer(&address);
	patch->author_name = relayed ?: g_steal_pointer(&name);
}

bool people_author_signs(const struct patch *patch, char **lines)
{
	for (; *lines; lines++) {
		g_autofree char *signer = text_find("^Signed-off-by:(.*)", *lines);
		g_autofree char *name = signer ? name_of(signer) : NULL;

		if (signer && (same_name(name, patch->author_name) ||
			       (patch->author_email && strcasestr(signer, patch->author_email))))
			return true;
	}
	return false;
}

void people_reveal(struct patch *patch, const char *name, const char *address)
{
	g_auto(GStrv) lines = text_lines(patch->message);
	GString *message = g_string_new(NULL);

	if (!patch->author_email && same_name(patch->author_name, name))
		patch->author_email = g_strdup(address);
	for (char **line = lines; *line; line++) {
		g_autofree char *who = text_find("^[A-Za-z-]+: +\"?([^<\"]*[^<\" ])\"? *<", *line);
		g_autofree char *had = text_find("<([^<>]*)>", *line);

		if (had && same_name(who, name) && !address_is_whole(had))
			g_string_append_printf(message, "%.*s<%s%s\n", (int)strcspn(*line, "<"),
					       *line, address, strrchr(*line, '>'));
		else
			g_string_append_printf(message, "%s\n", *line);
	}
	g_free(patch->message);
	patch->message = g_string_free(message, FALSE);
}

void people_reveal_all(struct patch *patch, const char *text)
{
	g_autofree char *people = g_strdup(text);
	g_autoptr(GMatchInfo) match = NULL;
	GRegex *person = text_regex("(?:^|[:,]) *+\"?([^:,<>\"\n]{1,100}?)\"? *<([^<>\n]{1,200})>");

	g_regex_match(person, people, 0, &match);
	for (int i = 0; i < 50 && g_match_info_matches(match); i++) {
		g_autofree char *name = g_match_info_fetch(match, 1);
		g_autofree char *address = g_match_info_fetch(match, 2);

		if (address_is_whole(address))
			people_reveal(patch, name, address);
		g_match_info_next(match, NULL);
	}
}
