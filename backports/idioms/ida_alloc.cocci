// SPDX-License-Identifier: GPL-2.0-only
// Replaces: ida_alloc ida_alloc_min ida_free
// Note: This kernel has the ida_simple_*() calls instead.

@@
expression I, GFP;
@@
- ida_alloc(I, GFP)
+ ida_simple_get(I, 0, 0, GFP)

@@
expression I, MIN, GFP;
@@
- ida_alloc_min(I, MIN, GFP)
+ ida_simple_get(I, MIN, 0, GFP)

@@
expression I, ID;
@@
- ida_free(I, ID)
+ ida_simple_remove(I, ID)
