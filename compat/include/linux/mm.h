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

#endif
