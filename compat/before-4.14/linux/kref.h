/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_KREF_H
#define RB_BEFORE_4_14_LINUX_KREF_H

#include_next <linux/kref.h>

/* On 4.14, drivers get this one through the header above. */
#include <linux/refcount.h>

#endif
