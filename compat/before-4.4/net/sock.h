/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_NET_SOCK_H
#define RB_BEFORE_4_4_NET_SOCK_H

#include_next <net/sock.h>

/* An skb never has another kind. */
#define sk_fullsock(sk) true

#endif
