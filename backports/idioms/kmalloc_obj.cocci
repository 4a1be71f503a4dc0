// SPDX-License-Identifier: GPL-2.0-only
// Replaces: kmalloc_obj kzalloc_obj kvmalloc_obj kvzalloc_obj kmalloc_objs kzalloc_objs kvmalloc_objs kvzalloc_objs
// Note: This kernel has no typed allocators; the plain ones do the same.

@@
type T;
expression E, N, GFP;
@@
(
- kmalloc_obj(T, GFP)
+ kmalloc(sizeof(T), GFP)
|
- kmalloc_objs(T, N, GFP)
+ kmalloc_array(N, sizeof(T), GFP)
|
- kmalloc_obj(T)
+ kmalloc(sizeof(T), GFP_KERNEL)
|
- kmalloc_objs(T, N)
+ kmalloc_array(N, sizeof(T), GFP_KERNEL)
|
- kmalloc_obj(E, GFP)
+ kmalloc(sizeof(E), GFP)
|
- kmalloc_objs(E, N, GFP)
+ kmalloc_array(N, sizeof(E), GFP)
|
- kmalloc_obj(E)
+ kmalloc(sizeof(E), GFP_KERNEL)
|
- kmalloc_objs(E, N)
+ kmalloc_array(N, sizeof(E), GFP_KERNEL)
)

@@
type T;
expression E, N, GFP;
@@
(
- kzalloc_obj(T, GFP)
+ kzalloc(sizeof(T), GFP)
|
- kzalloc_objs(T, N, GFP)
+ kcalloc(N, sizeof(T), GFP)
|
- kzalloc_obj(T)
+ kzalloc(sizeof(T), GFP_KERNEL)
|
- kzalloc_objs(T, N)
+ kcalloc(N, sizeof(T), GFP_KERNEL)
|
- kzalloc_obj(E, GFP)
+ kzalloc(sizeof(E), GFP)
|
- kzalloc_objs(E, N, GFP)
+ kcalloc(N, sizeof(E), GFP)
|
- kzalloc_obj(E)
+ kzalloc(sizeof(E), GFP_KERNEL)
|
- kzalloc_objs(E, N)
+ kcalloc(N, sizeof(E), GFP_KERNEL)
)

@@
type T;
expression E, N, GFP;
@@
(
- kvmalloc_obj(T, GFP)
+ kvmalloc(sizeof(T), GFP)
|
- kvmalloc_objs(T, N, GFP)
+ kvmalloc_array(N, sizeof(T), GFP)
|
- kvmalloc_obj(T)
+ kvmalloc(sizeof(T), GFP_KERNEL)
|
- kvmalloc_objs(T, N)
+ kvmalloc_array(N, sizeof(T), GFP_KERNEL)
|
- kvmalloc_obj(E, GFP)
+ kvmalloc(sizeof(E), GFP)
|
- kvmalloc_objs(E, N, GFP)
+ kvmalloc_array(N, sizeof(E), GFP)
|
- kvmalloc_obj(E)
+ kvmalloc(sizeof(E), GFP_KERNEL)
|
- kvmalloc_objs(E, N)
+ kvmalloc_array(N, sizeof(E), GFP_KERNEL)
)

@@
type T;
expression E, N, GFP;
@@
(
- kvzalloc_obj(T, GFP)
+ kvzalloc(sizeof(T), GFP)
|
- kvzalloc_objs(T, N, GFP)
+ kvcalloc(N, sizeof(T), GFP)
|
- kvzalloc_obj(T)
+ kvzalloc(sizeof(T), GFP_KERNEL)
|
- kvzalloc_objs(T, N)
+ kvcalloc(N, sizeof(T), GFP_KERNEL)
|
- kvzalloc_obj(E, GFP)
+ kvzalloc(sizeof(E), GFP)
|
- kvzalloc_objs(E, N, GFP)
+ kvcalloc(N, sizeof(E), GFP)
|
- kvzalloc_obj(E)
+ kvzalloc(sizeof(E), GFP_KERNEL)
|
- kvzalloc_objs(E, N)
+ kvcalloc(N, sizeof(E), GFP_KERNEL)
)
