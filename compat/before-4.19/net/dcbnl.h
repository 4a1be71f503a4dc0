/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_NET_DCBNL_H
#define RB_BEFORE_4_19_NET_DCBNL_H

#include_next <net/dcbnl.h>

/* User space's number, which the core passes on. */
#define IEEE_8021QAZ_APP_SEL_DSCP 5

/* These let the callbacks compile. Nothing calls them. */
#define DCBX_MAX_BUFFERS 8

struct dcbnl_buffer {
	u8 prio2buffer[IEEE_8021QAZ_MAX_TCS];
	u32 buffer_size[DCBX_MAX_BUFFERS], total_size;
};

#endif
