/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_CPU_RMAP_H
#define RB_LINUX_CPU_RMAP_H

#include_next <linux/cpu_rmap.h>

#include <linux/interrupt.h>

#ifndef HAVE_IRQ_CPU_RMAP_REMOVE
/* The old map only appends, and a map that is full is a BUG(). Point it at the free slot. */
static inline int rb_irq_cpu_rmap_add(struct cpu_rmap *rmap, int irq)
{
	u16 used = rmap->used, slot = 0;
	int err;

	while (slot < used && rmap->obj[slot])
		slot++;
	if (slot == rmap->size)
		return -ENOSPC;
	rmap->used = slot;
	err = irq_cpu_rmap_add(rmap, irq);
	rmap->used = max(rmap->used, used);
	return err;
}
#define irq_cpu_rmap_add rb_irq_cpu_rmap_add

/* Dropping the notifier frees the map's entry, and not every kernel then clears its slot. */
static inline int irq_cpu_rmap_remove(struct cpu_rmap *rmap, int irq)
{
	u16 slot;

	for (slot = 0; slot < rmap->used; slot++) {
		/* The entry's type is private, and begins with its notifier. */
		const struct irq_affinity_notify *entry = rmap->obj[slot];

		if (entry && entry->irq == irq)
			rmap->obj[slot] = NULL;
	}
	return irq_set_affinity_notifier(irq, NULL);
}

/* Not every kernel skips an empty slot. */
static inline void rb_free_irq_cpu_rmap(struct cpu_rmap *rmap)
{
	for (; rmap && rmap->used; rmap->used--) {
		const struct irq_affinity_notify *entry = rmap->obj[rmap->used - 1];

		if (entry)
			irq_set_affinity_notifier(entry->irq, NULL);
	}
	free_irq_cpu_rmap(rmap);
}
#define free_irq_cpu_rmap rb_free_irq_cpu_rmap
#endif

#endif
