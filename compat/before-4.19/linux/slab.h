/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_SLAB_H
#define RB_BEFORE_4_19_LINUX_SLAB_H

#include_next <linux/slab.h>

/* On 4.19, drivers get this one through the header above. */
#include <linux/overflow.h>

#endif
