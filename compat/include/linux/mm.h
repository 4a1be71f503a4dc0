/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_MM_H
#define RB_LINUX_MM_H

#include_next <linux/mm.h>

#ifndef HAVE_VM_FLAGS_CLEAR
static inline void vm_flags_clear(struct vm_area_struct *vma, unsigned long flags)
{
	vma->vm_flags &= ~flags;
}
#endif

#ifndef HAVE_MMAP_READ_LOCK
#define mmap_read_lock(mm) down_read(&(mm)->mmap_sem)
#define mmap_read_unlock(mm) up_read(&(mm)->mmap_sem)

/* Only arm64 had tags then, and has the macro. */
#ifndef untagged_addr
#define untagged_addr(address) (address)
#endif
#endif

#ifndef page_to_virt
#define page_to_virt page_address
#endif

#endif
