/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_IRQ_H
#define RB_LINUX_IRQ_H

#include_next <linux/irq.h>

#ifndef HAVE_IRQ_DATA_EFFECTIVE_MASK
#define irq_data_get_effective_affinity_mask(data) ((data)->affinity)
#endif

#ifndef HAVE_IRQ_GET_EFFECTIVE_AFFINITY_MASK
static inline const struct cpumask *irq_get_effective_affinity_mask(unsigned int irq)
{
	struct irq_data *data = irq_get_irq_data(irq);

	return data ? irq_data_get_effective_affinity_mask(data) : NULL;
}
#endif

#endif
