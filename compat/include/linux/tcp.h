/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_TCP_H
#define RB_LINUX_TCP_H

#include_next <linux/tcp.h>

#ifndef HAVE_TCP_ALL_HEADERS
#define skb_tcp_all_headers(skb) ((int)(skb_transport_offset(skb) + tcp_hdrlen(skb)))
#define skb_inner_tcp_all_headers(skb) \
	((int)(skb_inner_transport_offset(skb) + inner_tcp_hdrlen(skb)))
#endif

#endif
