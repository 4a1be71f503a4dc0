/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_PTP_WORKER_H
#define RB_RB_PTP_WORKER_H

/*
 * The part of linux/ptp_clock_kernel.h that gives a clock its worker. mlx5 reads its counter from
 * there, before it wraps. A driver registers, schedules and unregisters in the file that has its table.
 */
#include <linux/slab.h>
#include <linux/workqueue.h>
#include <linux/xarray.h>

static long (*const rb_aux_work)(struct ptp_clock_info *) __maybe_unused;
static struct xarray rb_ptp_workers __maybe_unused;

#define RB_IS_do_aux_work RB_KEPT
#define RB_THUNK_do_aux_work(name, f, table)                           \
	static long (*const rb_aux_work)(struct ptp_clock_info *) = f; \
	static DEFINE_XARRAY(rb_ptp_workers);

struct rb_ptp_worker {
	struct delayed_work work;
	struct ptp_clock_info *info;
};

static inline void rb_ptp_work(struct work_struct *work)
{
	struct rb_ptp_worker *worker = container_of(work, struct rb_ptp_worker, work.work);
	long delay = rb_aux_work ? rb_aux_work(worker->info) : -1;

	if (delay >= 0)
		queue_delayed_work(system_unbound_wq, &worker->work, delay);
}

/* A clock that is being registered or unregistered has no worker. */
static inline void ptp_schedule_worker(struct ptp_clock *clock, unsigned long delay)
{
	struct rb_ptp_worker *worker;
	unsigned long flags;

	xa_lock_irqsave(&rb_ptp_workers, flags);
	worker = xa_load(&rb_ptp_workers, (unsigned long)clock);
	if (worker)
		mod_delayed_work(system_unbound_wq, &worker->work, delay);
	xa_unlock_irqrestore(&rb_ptp_workers, flags);
}

static inline struct ptp_clock *rb_ptp_clock_register(struct ptp_clock_info *info,
						      struct device *parent)
{
	struct ptp_clock *clock = ptp_clock_register(info, parent);
	struct rb_ptp_worker *worker;

	if (!rb_aux_work || IS_ERR_OR_NULL(clock))
		return clock;
	worker = kmalloc(sizeof(*worker), GFP_KERNEL);
	if (worker) {
		INIT_DELAYED_WORK(&worker->work, rb_ptp_work);
		worker->info = info;
		if (!xa_insert(&rb_ptp_workers, (unsigned long)clock, worker, GFP_KERNEL))
			return clock;
	}
	kfree(worker);
	ptp_clock_unregister(clock);
	return ERR_PTR(-ENOMEM);
}
#define ptp_clock_register rb_ptp_clock_register

static inline int rb_ptp_clock_unregister(struct ptp_clock *clock)
{
	struct rb_ptp_worker *worker =
		rb_aux_work ? xa_erase(&rb_ptp_workers, (unsigned long)clock) : NULL;

	if (worker)
		cancel_delayed_work_sync(&worker->work);
	kfree(worker);
	return ptp_clock_unregister(clock);
}
#define ptp_clock_unregister rb_ptp_clock_unregister

#endif
