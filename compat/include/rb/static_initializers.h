/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_STATIC_INITIALIZERS_H
#define RB_RB_STATIC_INITIALIZERS_H

/*
 * For a compiler from before gcc 5, to which a compound literal is a constant only in gnu89. The
 * drivers need C99, so the kernel's initializers of locks and keys lose their casts.
 */
#include <linux/jump_label.h>
#include <linux/spinlock.h>

#ifndef CONFIG_DEBUG_SPINLOCK
#undef raw_spin_lock_init
#define raw_spin_lock_init(lock) \
	((void)(*(lock) = (raw_spinlock_t)__RAW_SPIN_LOCK_INITIALIZER(lock)))
#endif

#undef __RAW_SPIN_LOCK_UNLOCKED
#undef __SPIN_LOCK_UNLOCKED
#define __RAW_SPIN_LOCK_UNLOCKED __RAW_SPIN_LOCK_INITIALIZER
#define __SPIN_LOCK_UNLOCKED __SPIN_LOCK_INITIALIZER

/* A tracepoint's key, all of whose members start at zero. */
#undef STATIC_KEY_INIT_FALSE
#define STATIC_KEY_INIT_FALSE \
	{                     \
	}

#endif
