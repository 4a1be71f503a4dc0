// SPDX-License-Identifier: GPL-2.0-only
/* What a mail's date and its Fixes line say about a tree. */
#include <stdlib.h>

#include "port/plan.h"

/* Shorter words, such as "get" or "dev", say nothing. */
#define FEATURE_LETTERS 4

static int makefile_number(const char *makefile, const char *variable)
{
	const char *at = text_find_word(makefile, makefile, variable);

	return at && (at = strchr(at, '=')) ? (int)strtol(at + 1, NULL, 10) : -1;
}

/* A mainline release takes nine weeks. An enterprise one renews its drivers twice a year. */
static double release_year(const char *makefile)
{
	static const double mainline[] = { [3] = 2011.6, 2015.3, 2019.2, 2022.8, 2026.3 };
	int major = makefile_number(makefile, "VERSION"), known = MIN(major, 7);
	int enterprise = makefile_number(makefile, "RHEL_MAJOR");

	if (enterprise >= 7 && enterprise < 99)
		return (enterprise == 7 ? 2014 : 2019 + 3 * (enterprise - 8)) +
		       0.5 * makefile_number(makefile, "RHEL_MINOR");
	return major < 3 ? 0 :
			   mainline[known] + 3.6 * (major - known) +
				   0.178 * makefile_number(makefile, "PATCHLEVEL");
}

bool tree_is_younger(struct tree *tree, const struct patch *patch)
{
	for (const char *at = patch->date ?: ""; *at; at += MAX(1, strspn(at, G_CSET_DIGITS)))
		if (strspn(at, G_CSET_DIGITS) == 4 && *at == '2')
			return release_year(tree_read(tree, "Makefile")) > strtod(at, NULL) + 1.2;
	return false;
}

static char *letters_of(const char *text, size_t len)
{
	GString *letters = g_string_new(NULL);

	for (size_t i = 0; i < len; i++)
		if (text[i] != '-')
			g_string_append_c(
				letters, g_ascii_isalnum(text[i]) ? g_ascii_tolower(text[i]) : ' ');
	return g_string_free(letters, FALSE);
}

const char *plan_missing_feature(struct plan *plan, const struct edit *edit, const char *name)
{
	const char *path = edit->path ?: patch_file_path(edit->hunk->file);
	const char *fixes = plan->patch->message ? strstr(plan->patch->message, "\nFixes: ") : NULL;
	const char *text = tree_read(plan->tree, path);
	g_autoptr(GPtrArray) words = scope_words(path, name);
	g_autofree char *title = fixes ? letters_of(fixes, 1 + strcspn(fixes + 1, "\n")) : NULL;

	/* Of several faulty commits, the tree may have another. */
	if (!fixes || !text || strstr(fixes + 1, "\nFixes: "))
		return NULL;
	for (unsigned int i = 0; i < words->len; i++) {
		g_autofree char *word = g_ascii_strdown(words->pdata[i], -1);

		if (strlen(word) >= FEATURE_LETTERS && text_find_word(title, title, word) &&
		    !strcasestr(text, word))
			return words->pdata[i];
	}
	return NULL;
}
