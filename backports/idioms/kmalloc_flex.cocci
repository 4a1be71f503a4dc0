// SPDX-License-Identifier: GPL-2.0-only
// Replaces: kmalloc_flex kzalloc_flex kvzalloc_flex
// Note: This kernel has no allocators for flexible arrays; struct_size() does the same.

@@
expression P, N, GFP;
identifier M;
@@
(
- kmalloc_flex(*P, M, N, GFP)
+ kmalloc(struct_size(P, M, N), GFP)
|
- kmalloc_flex(*P, M, N)
+ kmalloc(struct_size(P, M, N), GFP_KERNEL)
)

@@
expression P, N, GFP;
identifier M;
@@
(
- kzalloc_flex(*P, M, N, GFP)
+ kzalloc(struct_size(P, M, N), GFP)
|
- kzalloc_flex(*P, M, N)
+ kzalloc(struct_size(P, M, N), GFP_KERNEL)
)

@@
expression P, N, GFP;
identifier M;
@@
(
- kvzalloc_flex(*P, M, N, GFP)
+ kvzalloc(struct_size(P, M, N), GFP)
|
- kvzalloc_flex(*P, M, N)
+ kvzalloc(struct_size(P, M, N), GFP_KERNEL)
)
