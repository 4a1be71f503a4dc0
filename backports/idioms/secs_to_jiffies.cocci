// SPDX-License-Identifier: GPL-2.0-only
// Replaces: secs_to_jiffies
// Note: This kernel has no secs_to_jiffies().

@@
expression S;
@@
- secs_to_jiffies(S)
+ msecs_to_jiffies((S) * MSEC_PER_SEC)
