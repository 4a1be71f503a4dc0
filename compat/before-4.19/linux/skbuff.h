/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_SKBUFF_H
#define RB_BEFORE_4_19_LINUX_SKBUFF_H

#include_next <linux/skbuff.h>

/* No packet is of this kind. */
#define SKB_GSO_UDP_L4 0

/* No program can have put any before a frame. */
#define skb_metadata_set(skb, length) ((void)(length))

#endif
