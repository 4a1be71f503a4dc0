/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_KERNEL_H
#define RB_BEFORE_4_4_LINUX_KERNEL_H

#include_next <linux/kernel.h>

#ifndef READ_ONCE
#define READ_ONCE(x)                                 \
	({                                           \
		typeof(x) rb_value = ACCESS_ONCE(x); \
		rb_value;                            \
	})
#define WRITE_ONCE(x, value) (ACCESS_ONCE(x) = (value))
#endif

#define BIT_ULL(n) (1ULL << (n))
#define GENMASK(high, low) ((~0UL << (low)) & (~0UL >> (BITS_PER_LONG - 1 - (high))))

/* Only x86 gets here, where a device sees memory in the order in which a processor does. */
#define dma_rmb() barrier()
#define dma_wmb() barrier()
#define atomic_set_release(count, n)  \
	({                            \
		barrier();            \
		atomic_set(count, n); \
	})

#ifndef smp_load_acquire
#define smp_load_acquire(p)                                 \
	({                                                  \
		typeof(*(p)) rb_loaded = ACCESS_ONCE(*(p)); \
		barrier();                                  \
		rb_loaded;                                  \
	})
#define smp_store_release(p, value)          \
	({                                   \
		barrier();                   \
		ACCESS_ONCE(*(p)) = (value); \
	})
#endif

#endif
