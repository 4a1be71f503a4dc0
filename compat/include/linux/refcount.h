/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_REFCOUNT_H
#define RB_LINUX_REFCOUNT_H

#include_next <linux/refcount.h>

#ifndef HAVE_REFCOUNT_SET_RELEASE
#define refcount_set_release(count, n) atomic_set_release(&(count)->refs, n)
#endif

#endif
