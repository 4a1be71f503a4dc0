// SPDX-License-Identifier: GPL-2.0-only
/* A grace period waits for code that cannot be preempted, as an interrupt and a poll are. */
#include "check.h"
#include <linux/delay.h>
#include <linux/netdevice.h>
#include <linux/rcupdate.h>
#include <linux/workqueue.h>

enum {
	BEFORE,
	INSIDE,
	AFTER
};
static atomic_t reader;

static void read_for_long(struct work_struct *work)
{
	local_bh_disable();
	atomic_set(&reader, INSIDE);
	mdelay(200);
	atomic_set(&reader, AFTER);
	local_bh_enable();
}

static DECLARE_WORK(reading, read_for_long);

static void start_reader(void)
{
	flush_work(&reading);
	atomic_set(&reader, BEFORE);
	schedule_work_on(1, &reading);
	while (atomic_read(&reader) == BEFORE)
		cond_resched();
}

static void wait_for_readers(struct work_struct *work)
{
	start_reader();
	synchronize_rcu();
	EQUAL(atomic_read(&reader), AFTER);
	start_reader();
	synchronize_net();
	EQUAL(atomic_read(&reader), AFTER);
}

static DECLARE_WORK(waiting, wait_for_readers);

void check_rcu(void)
{
	if (!HOLDS(cpu_online(1)))
		return;
	schedule_work_on(0, &waiting);
	flush_work(&waiting);
	flush_work(&reading);
}
