/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_REFCOUNT_H
#define RB_BEFORE_4_14_LINUX_REFCOUNT_H

#include_next <linux/refcount.h>

#ifndef REFCOUNT_INIT
#include <linux/atomic.h>

/* A plain counter, as the in-box drivers use. */
typedef struct {
	atomic_t refs;
} refcount_t;

#define refcount_set(count, n) atomic_set(&(count)->refs, n)
#define refcount_inc(count) atomic_inc(&(count)->refs)
#define refcount_inc_not_zero(count) atomic_inc_not_zero(&(count)->refs)
#define refcount_dec_and_test(count) atomic_dec_and_test(&(count)->refs)
#endif

#endif
