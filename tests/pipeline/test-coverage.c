// SPDX-License-Identifier: GPL-2.0-only
#include "prepare/coverage.h"

static unsigned int first_open(const char *text)
{
	g_autoptr(GRegex) spelling = g_regex_new("\\bold\\(", 0, 0, NULL);

	return coverage_first_open(spelling, text);
}

static void test_comments(void)
{
	g_assert_cmpuint(first_open("/* old()\n */ // old()\n"), ==, 0);
	g_assert_cmpuint(first_open("/* a\n */\nold();"), ==, 3);
	g_assert_cmpuint(first_open("f(\"/*\", '\"');\nold(); /* */"), ==, 2);
	g_assert_cmpuint(first_open("/* never closed\nold();"), ==, 0);
}

static void test_guards(void)
{
	g_assert_cmpuint(first_open("#ifdef HAVE_X\nold();\n#endif\n"), ==, 0);
	g_assert_cmpuint(first_open("#if defined(HAVE_X) && Y\nold();\n#endif\n"), ==, 0);
	g_assert_cmpuint(first_open("#ifdef HAVE_X\n#if Y\n#endif\nold();\n#endif\nold();"), ==, 6);
	g_assert_cmpuint(first_open("#ifdef CONFIG_X\nold();\n#endif\n"), ==, 2);
	g_assert_cmpuint(first_open("#ifndef HAVE_X\nold();\n#endif\n"), ==, 2);
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/coverage/comments", test_comments);
	g_test_add_func("/coverage/guards", test_guards);
	return g_test_run();
}
