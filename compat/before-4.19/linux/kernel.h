/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_KERNEL_H
#define RB_BEFORE_4_19_LINUX_KERNEL_H

#include_next <linux/kernel.h>

#ifndef sizeof_field
#define sizeof_field FIELD_SIZEOF
#endif

#ifndef BITS_PER_TYPE
#define BITS_PER_TYPE(type) (sizeof(type) * BITS_PER_BYTE)
#endif

#endif
