// SPDX-License-Identifier: GPL-2.0-only
/* A saved thread gives each patch once, in its newest version and in order, or an error. */
#include "parse.h"

#define HEAD(subject) \
	"From x Mon Sep 17 00:00:00 2001\nFrom: A <a@example.org>\nSubject: " subject "\n"
#define ADDS(function, call)                                                                     \
	"\nSigned-off-by: A <a@example.org>\n---\n--- a/x.c\n+++ b/x.c\n@@ -1 +1,2 @@ " function \
	"\n \tx();\n+\t" call "\n\n"
/* What it adds names it. */
#define PART(subject, call) HEAD(subject) ADDS(call, call)
#define COVER(subject) HEAD(subject) "\nSome fixes.\n\n"

static void assert_gives(const char *mbox, const char *expected)
{
	g_autoptr(GPtrArray) patches = parse(mbox, -1);
	g_autoptr(GString) calls = g_string_new(NULL);

	for (guint i = 0; i < patches->len; i++) {
		g_autofree char *change = patch_change(patches->pdata[i], 0, 1);

		g_string_append_printf(calls, "%s%s", i ? " " : "",
				       strchr(g_strchomp(change), '+') + 1);
	}
	g_assert_cmpstr(calls->str, ==, expected);
}

static void test_order(void)
{
	assert_gives(PART("[PATCH 0/3] cover", "z") PART("[PATCH rdma 3/3] c", "c")
			     PART("[PATCH net 1/3] a", "a") PART("[PATCH rdma 2/3] b", "b"),
		     "a b c");
	assert_gives(COVER("[PATCH 0/2] cover") PART("[PATCH 2/2] b", "b")
			     HEAD("Re: [PATCH 2/2] b") "\n> @@ -1,9 +1,9 @@\n> +x\n\nNo.\n\n" PART(
				     "[PATCH 1/2] a", "a"),
		     "a b");
	assert_gives(PART("[PATCH 2/2] b", "b") PART("[PATCH] c", "c") PART("[PATCH 1/2] a", "a"),
		     "a c b");
	assert_gives(PART("[PATCH 1/2] a", "a1") PART("[PATCH 2/2] a", "a2"), "a1 a2");
}

static void test_versions(void)
{
	assert_gives(PART("[PATCH] a", "a1") PART("[PATCH v2] a", "a2"), "a2");
	assert_gives(PART("[PATCHv10 net] a", "a10") PART("[PATCH net V9] a", "a9"), "a10");
	assert_gives(PART("[RFC] a", "a1") PART("[net,v2] a", "a2") PART("[PATCH] b", "b"), "a2 b");
	assert_gives(PART("[PATCH] a", "a1") PART("[PATCH RESEND] a", "a2"), "a2");
	assert_gives(PART("[PATCH] a", "a") PART("[PATCH] a", "a"), "a");
	assert_gives(
		HEAD("[PATCH] a") "Message-ID: <1@x>\n" ADDS("f", "a1")
			HEAD("[PATCH v2] new title") "In-Reply-To: <1@x>\nContent-Type: text/plain\n" ADDS(
				"g", "a2"),
		"a2");
	/* The new series drops a patch, adds one, or is one patch sent again. */
	assert_gives(PART("[PATCH 1/3] a", "a1") PART("[PATCH 2/3] b", "b1")
			     PART("[PATCH 3/3] c", "c1") PART("[PATCH v2 1/2] a", "a2")
				     PART("[PATCH v2 2/2] d", "d2"),
		     "a2 d2");
	assert_gives(PART("[PATCH] a", "a1") PART("[PATCH v2 1/2] p", "p2")
			     PART("[PATCH v2 2/2] a", "a2"),
		     "p2 a2");
	assert_gives(PART("[PATCH 1/2] a", "a1") PART("[PATCH 2/2] b", "b1")
			     PART("[PATCH v2 1/2] a", "a2"),
		     "a2 b1");
	assert_gives(PART("[PATCH 1/2] a", "a1") PART("[PATCH 2/2] b", "b1")
			     PART("[PATCH v2] a", "a2"),
		     "a2 b1");

	assert_rejected(PART("[PATCH] a", "a1") PART("[PATCH] a", "a2"), -1, "two versions");
	assert_rejected(PART("[PATCH 5.10.y] a", "a1") PART("[PATCH 6.1.y] a", "a2"), -1,
			"two versions");
	assert_rejected(HEAD("[PATCH] a") ADDS("f", "a1") HEAD("[PATCH v2] new title")
				ADDS("f", "a2"),
			-1, "two versions");
}

static void test_gaps(void)
{
	assert_gives(PART("[PATCH 2/3] b", "b"), "b");
	assert_gives(PART("[PATCH 6.1 07/99] a", "a") PART("[PATCH 6.1 31/99] b", "b"), "a b");
	assert_gives(PART("[PATCH net 1/3] a", "a") PART("[PATCH rdma-rc 3/3] b", "b"), "a b");

	assert_rejected(PART("[PATCH 1/3] a", "a") PART("[PATCH 3/3] c", "c"), -1, "2/3");
	assert_rejected(PART("[PATCH 1/3] a", "a") PART("[PATCH 2/3] b", "b"), -1, "3/3");
	assert_rejected(COVER("[PATCH 0/2] cover") PART("[PATCH 2/2] b", "b"), -1, "1/2");
	assert_rejected(PART("[PATCH 1/2] a", "a1") PART("[PATCH 2/2] b", "b1")
				PART("[PATCH v2 1/3] a", "a2") PART("[PATCH v2 3/3] b", "b2"),
			-1, "2/3");
	assert_rejected(PART("[PATCH 1/2] a", "a") HEAD("[PATCH 2/2] b") "\nIt wa", -1, "no diff");
	assert_rejected(PART("[PATCH] a", "a") HEAD("[PATCH v2] a") "\nIt wa", -1, "whole thread");
}

int main(int argc, char **argv)
{
	g_test_init(&argc, &argv, NULL);
	g_test_add_func("/mail/series/order", test_order);
	g_test_add_func("/mail/series/versions", test_versions);
	g_test_add_func("/mail/series/gaps", test_gaps);
	return g_test_run();
}
