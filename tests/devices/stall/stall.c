// SPDX-License-Identifier: GPL-2.0-only
/* Keeps a driver's work queue busy for a while, so that what is queued behind runs late. */
#include <linux/delay.h>
#include <linux/module.h>
#include <linux/workqueue.h>

/* The address of the variable that points at the queue, from /proc/kallsyms. */
static unsigned long queue;
module_param(queue, ulong, 0);

static void dawdle(struct work_struct *work)
{
	ssleep(8);
}
static DECLARE_WORK(dawdling, dawdle);

static int __init stall_init(void)
{
	queue_work(*(struct workqueue_struct **)queue, &dawdling);
	return 0;
}
module_init(stall_init);

MODULE_DESCRIPTION("Stalls a work queue");
MODULE_LICENSE("GPL");
