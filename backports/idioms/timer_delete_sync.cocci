// SPDX-License-Identifier: GPL-2.0-only
// Replaces: timer_delete_sync
// Note: timer_delete_sync() is named del_timer_sync().

@@
expression T;
@@
- timer_delete_sync(T)
+ del_timer_sync(T)
