// SPDX-License-Identifier: GPL-2.0-only
// Replaces: kfree_sensitive
// Note: kfree_sensitive() is named kzfree().

@@
expression P;
@@
- kfree_sensitive(P)
+ kzfree(P)
