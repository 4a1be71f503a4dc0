// SPDX-License-Identifier: GPL-2.0-only
// Replaces: mmap_read_lock mmap_read_unlock mmap_write_lock mmap_write_unlock
// Note: This kernel takes mmap_sem directly.

@@
expression M;
@@
- mmap_read_lock(M)
+ down_read(&M->mmap_sem)

@@
expression M;
@@
- mmap_read_unlock(M)
+ up_read(&M->mmap_sem)

@@
expression M;
@@
- mmap_write_lock(M)
+ down_write(&M->mmap_sem)

@@
expression M;
@@
- mmap_write_unlock(M)
+ up_write(&M->mmap_sem)
