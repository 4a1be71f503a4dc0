/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_NETLINK_H
#define RB_NET_NETLINK_H

#include_next <net/netlink.h>

#ifndef nla_for_each_nested_type
#define nla_for_each_nested_type(pos, type, nest, rem) \
	nla_for_each_nested(pos, nest, rem)            \
		if (nla_type(pos) == (type))
#endif

#endif
