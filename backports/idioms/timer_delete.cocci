// SPDX-License-Identifier: GPL-2.0-only
// Replaces: timer_delete
// Note: timer_delete() is named del_timer().

@@
expression T;
@@
- timer_delete(T)
+ del_timer(T)
