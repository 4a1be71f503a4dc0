// SPDX-License-Identifier: GPL-2.0-only
/* A PTP clock's worker. */
#include <linux/delay.h>
#include <linux/ptp_clock_kernel.h>
#include <rb/callbacks.h>

#include "check.h"

static atomic_t runs;

/* Stops after its third run, and never after its fourth. */
static long work(struct ptp_clock_info *info)
{
	return atomic_inc_return(&runs) == 3 ? -1 : 1;
}

#ifdef HAVE_PTP_GETTIMEX64
static int get(struct ptp_clock_info *info, struct timespec64 *now,
	       struct ptp_system_timestamp *sts)
{
	return -EOPNOTSUPP;
}

static int set(struct ptp_clock_info *info, const struct timespec64 *now)
{
	return -EOPNOTSUPP;
}
#endif

RB_ADAPT(info, do_aux_work, work);
static struct ptp_clock_info info = { .owner = THIS_MODULE,
				      .name = "selftest",
#ifdef HAVE_PTP_GETTIMEX64
				      .gettimex64 = get,
				      .settime64 = set,
#endif
				      RB_OP(info, do_aux_work, work) };

static int runs_after(int least)
{
	int tries;

	for (tries = 0; tries < 3000 && atomic_read(&runs) < least; tries++)
		msleep(20);
	msleep(100);
	return atomic_read(&runs);
}

void check_clock(void)
{
	struct ptp_clock *clock = ptp_clock_register(&info, NULL);
	int last;

	if (!HOLDS(!IS_ERR_OR_NULL(clock)))
		return;
	ptp_schedule_worker(clock, 0);
	EQUAL(runs_after(3), 3);
	ptp_schedule_worker(clock, 0);
	HOLDS(runs_after(5) >= 5);
	ptp_clock_unregister(clock);
	last = atomic_read(&runs);
	EQUAL(runs_after(0), last);
}
