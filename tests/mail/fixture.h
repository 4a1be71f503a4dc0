/* SPDX-License-Identifier: GPL-2.0-only */
/* One made-up fix to sample.txt, in parts that the tests put together. */
#ifndef RB_TESTS_FIXTURE_H
#define RB_TESTS_FIXTURE_H

#define SHA "0123456789abcdef0123456789abcdef01234567"
#define TITLE "ring: Refuse a ring that is larger than the device's limit on entries"
#define AUTHOR "Zo\xc3\xab Tester"
#define FROM_LINE "From " SHA " Mon Sep 17 00:00:00 2001\n"
#define HEADERS                                                                   \
	"From: " AUTHOR " <zoe@example.org>\n"                                    \
	"Date: Mon, 2 Sep 2024 10:00:00 +0200\n"                                  \
	"Subject: [PATCH] ring: Refuse a ring that is larger than the device's\n" \
	" limit on entries\n"
#define MESSAGE                                 \
	"The device wraps around silently.\n\n" \
	"Signed-off-by: " AUTHOR " <zoe@example.org>\n"
#define STAT "---\n drivers/sample.c | 3 +++\n 1 file changed, 3 insertions(+)\n\n"
#define PATHS                                                \
	"diff --git a/drivers/sample.c b/drivers/sample.c\n" \
	"--- a/drivers/sample.c\n"                           \
	"+++ b/drivers/sample.c\n"
#define HUNK                                                                                         \
	"@@ -25,6 +25,9 @@ static int ring_check(struct ring *ring, const struct ring_attr *attr)\n" \
	" \tif (attr->entries < RING_MIN_ENTRIES || attr->entries > RING_MAX_ENTRIES)\n"             \
	" \t\treturn -EINVAL;\n"                                                                     \
	" \n"                                                                                        \
	"+\tif (attr->entries > ring->dev->max_entries && !(attr->flags & RING_CHAINED))\n"          \
	"+\t\treturn -E2BIG;\n"                                                                      \
	"+\n"                                                                                        \
	" \tif (attr->flags & ~RING_KNOWN_FLAGS) {\n"                                                \
	" \t\tdev_warn(ring->dev, \"ring flags 0x%lx are not supported by this firmware\\n\",\n"     \
	" \t\t\t attr->flags);\n"
#define DIFF PATHS HUNK
#define BODY MESSAGE STAT DIFF "-- \n2.45.0\n\n"
#define MAIL FROM_LINE HEADERS "\n" BODY
#define NOTICE                                                                                         \
	"The patch below does not apply to the 6.1-stable tree.\n\n"                                   \
	"git cherry-pick -x " SHA "\n"                                                                 \
	"git send-email --in-reply-to '2024-ring-1@host' --subject-prefix 'PATCH'\n\n"                 \
	"Possible dependencies:\n\n0123456789ab (\"itself\")\nfedcba987654 (\"ring: Add limits\")\n\n" \
	"thanks,\n\n------------------ original commit in Linus's tree ------------------\n\n"

#endif
