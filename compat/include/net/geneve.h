/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_GENEVE_H
#define RB_NET_GENEVE_H

#include_next <net/geneve.h>

#ifndef GENEVE_UDP_PORT
#define GENEVE_UDP_PORT 6081
#endif

#endif
