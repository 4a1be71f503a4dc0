// SPDX-License-Identifier: GPL-2.0-only
// Replaces: get_random_u32_below
// Note: get_random_u32_below() is named prandom_u32_max().

@@
expression N;
@@
- get_random_u32_below(N)
+ prandom_u32_max(N)
