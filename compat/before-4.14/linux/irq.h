/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_IRQ_H
#define RB_BEFORE_4_14_LINUX_IRQ_H

#include_next <linux/irq.h>

/* The kernel keeps only the mask that was asked for. */
#define irq_data_get_effective_affinity_mask irq_data_get_affinity_mask

#endif
