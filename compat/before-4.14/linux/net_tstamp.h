/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_NET_TSTAMP_H
#define RB_BEFORE_4_14_LINUX_NET_TSTAMP_H

#include_next <linux/net_tstamp.h>

/* The core passes no such filter on. */
#define HWTSTAMP_FILTER_NTP_ALL 15

#endif
