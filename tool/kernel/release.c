// SPDX-License-Identifier: GPL-2.0-only
#include "kernel/release.h"

#include <stdlib.h>

static char *variable(const char *makefile, const char *name, const char *value)
{
	g_autofree char *pattern = g_strdup_printf("^%s[ \t]*:?=[ \t]*(%s)", name, value);
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;

	return makefile && g_regex_match(regex, makefile, 0, &match) ?
		       g_match_info_fetch(match, 1) :
		       NULL;
}

static int number(struct tree *tree, const char *name)
{
	g_autofree char *digits = variable(tree_read(tree, "Makefile"), name, "\\d{1,6}");

	return digits ? (int)strtol(digits, NULL, 10) : -1;
}

bool tree_series(struct tree *tree, int *major, int *minor)
{
	*major = number(tree, "VERSION");
	*minor = number(tree, "PATCHLEVEL");
	return *major >= 0 && *minor >= 0;
}

char *tree_release(struct tree *tree)
{
	int major, minor, point = number(tree, "SUBLEVEL");

	if (!tree_series(tree, &major, &minor) || point < 0)
		return NULL;
	return g_strdup_printf("%d.%d.%d", major, minor, point);
}

char *tree_full_release(struct tree *tree)
{
	const char *makefile = tree_read(tree, "Makefile.rhelver") ?: tree_read(tree, "Makefile");
	g_autofree char *build = variable(makefile, "RHEL_RELEASE", "[\\w.]+");
	g_autofree char *release = tree_release(tree);

	return release ? g_strconcat(release, build ? "-" : NULL, build, NULL) : NULL;
}
