/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_NET_IP6_CHECKSUM_H
#define RB_BEFORE_4_4_NET_IP6_CHECKSUM_H

#include_next <net/ip6_checksum.h>

/* On 4.4, drivers get this one through the header above. */
#include <net/ipv6.h>

#endif
