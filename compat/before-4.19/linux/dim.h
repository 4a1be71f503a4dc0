/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_DIM_H
#define RB_BEFORE_4_19_LINUX_DIM_H

#include_next <linux/dim.h>

/* Adaptive interrupt moderation. It does not search as the kernel's does: a higher packet rate gets a longer delay. */
#include <linux/ktime.h>
#include <linux/workqueue.h>

enum dim_cq_period_mode {
	DIM_CQ_PERIOD_MODE_START_FROM_EQE,
	DIM_CQ_PERIOD_MODE_START_FROM_CQE
};
enum {
	DIM_START_MEASURE,
	RB_DIM_MEASURING,
	RB_DIM_APPLYING
};

struct dim_cq_moder {
	u16 usec, pkts;
	u8 cq_period_mode;
};

struct dim_sample {
	u64 packets;
	u16 events;
};

struct dim {
	struct work_struct work;
	struct dim_sample start;
	ktime_t since;
	void *priv;
	u8 state, profile_ix, mode;
};

/* The packets in a millisecond from which each profile applies, and its delay in microseconds. */
static const struct {
	u16 rate, delay;
} rb_dim_profiles[] = { { 0, 1 }, { 100, 8 }, { 400, 32 }, { 1000, 64 } };

#define net_dim_get_rx_moderation(mode, index) \
	((struct dim_cq_moder){ rb_dim_profiles[index].delay, 256, mode })
#define net_dim_get_tx_moderation(mode, index) \
	((struct dim_cq_moder){ rb_dim_profiles[index].delay, 128, mode })
#define net_dim_get_def_rx_moderation(mode) net_dim_get_rx_moderation(mode, 1)
#define net_dim_get_def_tx_moderation(mode) net_dim_get_tx_moderation(mode, 1)

static inline void dim_update_sample(u16 events, u64 packets, u64 bytes, struct dim_sample *to)
{
	*to = (struct dim_sample){ packets, events };
}

/* It decides after 64 interrupts. The driver's work item starts the next measurement. */
static inline void net_dim(struct dim *dim, struct dim_sample now)
{
	u8 index = ARRAY_SIZE(rb_dim_profiles) - 1;
	u64 packets = now.packets - dim->start.packets, elapsed;

	if (dim->state == DIM_START_MEASURE) {
		dim->start = now;
		dim->since = ktime_get();
		dim->state = RB_DIM_MEASURING;
	}
	if (dim->state != RB_DIM_MEASURING || (u16)(now.events - dim->start.events) < 64)
		return;
	elapsed = ktime_us_delta(ktime_get(), dim->since);
	while (packets * USEC_PER_MSEC < rb_dim_profiles[index].rate * elapsed)
		index--;
	dim->state = index == dim->profile_ix ? DIM_START_MEASURE : RB_DIM_APPLYING;
	if (dim->state == RB_DIM_APPLYING) {
		dim->profile_ix = index;
		schedule_work(&dim->work);
	}
}

#endif
