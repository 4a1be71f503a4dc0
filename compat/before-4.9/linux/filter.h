/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_LINUX_FILTER_H
#define RB_BEFORE_4_9_LINUX_FILTER_H

#include_next <linux/filter.h>

/* XDP's names, for code that never runs, since no program can be attached. */
enum {
	XDP_ABORTED,
	XDP_DROP,
	XDP_PASS,
	XDP_TX
};

struct bpf_prog;

struct xdp_buff {
};

static inline u32 bpf_prog_run_xdp(const struct bpf_prog *prog, struct xdp_buff *xdp)
{
	return XDP_ABORTED;
}

static inline void bpf_warn_invalid_xdp_action(u32 action)
{
}

#endif
