// SPDX-License-Identifier: GPL-2.0-only
#include "mail/compare.h"

#include <string.h>

#include "util/diff.h"

#define CONTEXT 3

struct lines {
	char **text;
	guint64 *keys;
	int count;
	bool unended;
};

static struct lines split_lines(const char *text)
{
	struct lines lines = { g_strsplit(text ?: "", "\n", -1), NULL, 0, false };

	lines.count = g_strv_length(lines.text);
	lines.unended = lines.count && *lines.text[lines.count - 1];
	lines.count -= lines.count && !lines.unended;
	lines.keys = g_new(guint64, lines.count + 1);
	for (int i = 0; i < lines.count; i++) {
		lines.keys[i] = lines.unended && i == lines.count - 1;
		for (const char *c = lines.text[i]; *c; c++)
			lines.keys[i] = (lines.keys[i] ^ (guchar)*c) * 0x100000001b3ULL + 2;
	}
	return lines;
}

static void add_line(struct patch_hunk *hunk, char op, const struct lines *lines, int i)
{
	patch_add_line(hunk, op, lines->text[i])->no_newline =
		lines->unended && i == lines->count - 1;
}

/* The line above this one that git would name after the @@. */
static const char *heading_of(const struct lines *lines, int i)
{
	while (i-- > 0)
		if (g_ascii_isalpha(*lines->text[i]) && !g_str_has_suffix(lines->text[i], ":"))
			return lines->text[i];
	return "";
}

/* Whether a change starts within this many lines. */
static bool changes_soon(const int *map, int i, int j, int reach, const struct lines *old,
			 const struct lines *new)
{
	for (int k = 0; k <= reach && i + k <= old->count; k++)
		if (i + k < old->count ? map[i + k] != j + k : j + k < new->count)
			return true;
	return false;
}

void patch_add_difference(struct patch *patch, const char *path, const char *before,
			  const char *after)
{
	struct lines old = split_lines(before), new = split_lines(after);
	g_autofree int *map = diff_match(old.keys, old.count, new.keys, new.count);
	struct patch_file *file =
		g_strcmp0(before, after) ?
			patch_add_file(patch, before ? path : NULL, after ? path : NULL) :
			NULL;
	struct patch_hunk *hunk = NULL;

	for (int i = 0, j = 0, quiet = 0; file && (i < old.count || j < new.count);) {
		bool same = i < old.count && map[i] == j;

		if (hunk && same && quiet >= CONTEXT &&
		    !changes_soon(map, i, j, CONTEXT, &old, &new))
			hunk = NULL;
		if (!hunk && changes_soon(map, i, j, CONTEXT, &old, &new))
			hunk = patch_add_hunk(file, i + !!old.count, j + !!new.count,
					      heading_of(&old, i));
		quiet = same ? quiet + 1 : 0;
		if (hunk && (same || (i < old.count && map[i] < 0)))
			add_line(hunk, same ? ' ' : '-', &old, i);
		else if (hunk)
			add_line(hunk, '+', &new, j);
		j += same || i == old.count || map[i] >= 0;
		i += same || (i < old.count && map[i] < 0);
	}
	g_strfreev(old.text);
	g_strfreev(new.text);
	g_free(old.keys);
	g_free(new.keys);
}
