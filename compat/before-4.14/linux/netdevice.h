/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_NETDEVICE_H
#define RB_BEFORE_4_14_LINUX_NETDEVICE_H

#include_next <linux/netdevice.h>

#ifndef ETH_MIN_MTU
#define ETH_MIN_MTU 68
#endif

/* rb/callbacks.h checks a new MTU against the limits there. */
#define rb_netdev_extended(dev) rb_netdev(dev)

/* No program can use this room. But mlx4 takes a lack of it for leave to share a page. */
#define XDP_PACKET_HEADROOM 256

/* A program cannot redirect, and has no number. */
#define XDP_REDIRECT (-1)
#define RB_MEMBER_prog_id RB_NOWHERE(u32)
#define rb_xdp_prog_id(prog) 0

enum tc_setup_type {
	RB_TC_SETUP_OTHER = -1,
};

#define TC_MQPRIO_HW_OFFLOAD_TCS 1

/*
 * This core forgets an interrupt that comes during a poll, and mana arms its queue before the poll
 * ends. So the interrupt leaves a mark in a bit that the core does not use, and the poll looks for it.
 */
#define RB_NAPI_MISSED (BITS_PER_LONG - 1)

static inline void rb_napi_schedule(struct napi_struct *napi)
{
	if (!napi_schedule_prep(napi)) {
		set_bit(RB_NAPI_MISSED, &napi->state);
		smp_mb();
		if (!napi_schedule_prep(napi))
			return;
	}
	__napi_schedule(napi);
}
#define napi_schedule_irqoff rb_napi_schedule

static inline bool rb_napi_complete_done(struct napi_struct *napi, int done)
{
	napi_complete_done(napi, done);
	smp_mb();
	if (!test_bit(RB_NAPI_MISSED, &napi->state) ||
	    !test_and_clear_bit(RB_NAPI_MISSED, &napi->state))
		return true;
	rb_napi_schedule(napi);
	return false;
}
#undef napi_complete_done
#define napi_complete_done rb_napi_complete_done

#endif
