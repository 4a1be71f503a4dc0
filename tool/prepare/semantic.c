// SPDX-License-Identifier: GPL-2.0-only
#include "prepare/semantic.h"

#include "c/lex.h"
#include "mail/text.h"

/* The fix's files without comments and white space, so that no pattern depends on layout. */
static char *code_of(const struct fix *fix, struct tree *tree)
{
	GString *code = g_string_new(NULL);

	for (guint i = 0; i < fix->paths->len; i++) {
		g_autofree char *text =
			c_strip_comments(tree_read(tree, fix->paths->pdata[i]) ?: "");

		g_string_append(code, text);
	}
	text_replace(code, "\\s+", "");
	return g_string_free(code, FALSE);
}

/* The first of the patterns that is in the code, or with !wanted that is not. */
static const GRegex *first(const GPtrArray *patterns, const char *code, bool wanted)
{
	for (guint i = 0; i < patterns->len; i++)
		if (g_regex_match(patterns->pdata[i], code, 0, NULL) == wanted)
			return patterns->pdata[i];
	return NULL;
}

static char *describe(const struct fix *fix, const GRegex *pattern, const char *code)
{
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *found = NULL;
	const char *where = fix->paths->len == 1 ? fix->paths->pdata[0] : "The code";

	if (!g_regex_match(pattern, code, 0, &match))
		return g_strdup_printf("%s has nothing like '%s'.", where,
				       g_regex_get_pattern(pattern));
	found = g_match_info_fetch(match, 0);
	return g_strdup_printf("%s has '%.100s'.", where, found);
}

enum semantic_state semantic_recognise(const struct fix *fix, struct tree *tree, char **evidence)
{
	g_autofree char *code = code_of(fix, tree);
	const GRegex *telling;

	if (!*code) {
		*evidence = g_strdup_printf("The source has no %s.", (char *)fix->paths->pdata[0]);
		return SEMANTIC_NOT_AFFECTED;
	}
	telling = first(fix->faulty, code, true) ?: first(fix->present, code, false);
	if (!telling) {
		*evidence = describe(fix, fix->present->pdata[0], code);
		return SEMANTIC_PRESENT;
	}
	if (first(fix->affects, code, false)) {
		*evidence = describe(fix, first(fix->affects, code, false), code);
		return SEMANTIC_NOT_AFFECTED;
	}
	*evidence = describe(fix, telling, code);
	return SEMANTIC_WANTED;
}
