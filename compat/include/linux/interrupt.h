/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_INTERRUPT_H
#define RB_LINUX_INTERRUPT_H

#include_next <linux/interrupt.h>

#ifndef HAVE_TASKLET_SETUP
static inline void tasklet_setup(struct tasklet_struct *t, void (*f)(struct tasklet_struct *))
{
	tasklet_init(t, (void (*)(unsigned long))(void *)f, (unsigned long)t);
}
#define from_tasklet(owner, t, member) container_of(t, typeof(*owner), member)
#endif

#ifndef HAVE_IRQ_UPDATE_AFFINITY_HINT
/* The old call always moves the interrupt too, as it does for the in-box drivers. */
#define irq_update_affinity_hint irq_set_affinity_hint
#define irq_set_affinity_and_hint irq_set_affinity_hint
#endif

#ifndef HAVE_IRQ_AFFINITY_DESC
/* mlx5 passes it only among its own functions. */
struct irq_affinity_desc {
	struct cpumask mask;
	bool is_managed;
};
#endif

#endif
