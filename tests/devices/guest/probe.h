/* SPDX-License-Identifier: GPL-2.0-only */
/* The head of the traffic program's datagrams, which tells the XDP program what to do. */
#ifndef PROBE_H
#define PROBE_H

#include <linux/types.h>

#define PROBE_PORT 5001

enum {
	PROBE_PASS,
	PROBE_DROP,
	/* Back out of the port, with XDP_TX. */
	PROBE_TX,
	/* To the interface @target. */
	PROBE_REDIRECT,
	/* The XDP program has done one of the last two; the datagram now passes. */
	PROBE_BOUNCED,
};

struct probe {
	__u32 action, target, number;
} __attribute__((packed));

#endif
