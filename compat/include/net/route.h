/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_ROUTE_H
#define RB_NET_ROUTE_H

#include_next <net/route.h>

#ifdef HAVE_RT_GW_FAMILY
#define rb_rt_gw_family(rt) ((rt)->rt_gw_family)
#else
#define rb_rt_gw_family(rt) ((rt)->rt_gateway ? AF_INET : AF_UNSPEC)
#endif

#endif
