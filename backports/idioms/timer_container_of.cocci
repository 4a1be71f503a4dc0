// SPDX-License-Identifier: GPL-2.0-only
// Replaces: timer_container_of
// Note: timer_container_of() is named from_timer().

@@
expression V, T, F;
@@
- timer_container_of(V, T, F)
+ from_timer(V, T, F)
