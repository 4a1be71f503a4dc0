// SPDX-License-Identifier: GPL-2.0-only
// Replaces: sysfs_emit
// Note: This kernel has no sysfs_emit().

@@
expression B;
expression list ARGS;
@@
- sysfs_emit(B, ARGS)
+ scnprintf(B, PAGE_SIZE, ARGS)
