/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_IRQ_H
#define RB_BEFORE_4_4_LINUX_IRQ_H

#include_next <linux/irq.h>

#define irq_data_get_affinity_mask(data) ((data)->affinity)

#endif
