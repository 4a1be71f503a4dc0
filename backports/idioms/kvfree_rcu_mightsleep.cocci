// SPDX-License-Identifier: GPL-2.0-only
// Replaces: kvfree_rcu_mightsleep
// Note: kvfree_rcu_mightsleep() is kvfree_rcu() with one argument.

@@
expression P;
@@
- kvfree_rcu_mightsleep(P)
+ kvfree_rcu(P)
