// SPDX-License-Identifier: GPL-2.0-only
// Replaces: vm_flags_set vm_flags_clear
// Note: This kernel changes vm_flags directly.

@@
expression V, F;
@@
- vm_flags_set(V, F)
+ V->vm_flags |= F

@@
expression V, F;
@@
- vm_flags_clear(V, F)
+ V->vm_flags &= ~(F)
