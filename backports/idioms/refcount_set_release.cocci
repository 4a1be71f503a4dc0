// SPDX-License-Identifier: GPL-2.0-only
// Replaces: refcount_set_release
// Note: This kernel has no refcount_set_release(); a write barrier orders the earlier stores.

@@
expression R, N;
@@
- refcount_set_release(R, N);
+ smp_wmb();
+ refcount_set(R, N);
