/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_NET_XDP_SOCK_H
#define RB_BEFORE_4_19_NET_XDP_SOCK_H

#include_next <net/xdp_sock.h>

/* There are no such sockets. This lets mlx5's side of them compile. */
struct xdp_desc {
	u64 addr;
	u32 len;
};

#endif
