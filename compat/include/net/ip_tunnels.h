/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_IP_TUNNELS_H
#define RB_NET_IP_TUNNELS_H

#include_next <net/ip_tunnels.h>

#ifndef ip_tunnel_info_opts
/* Since 6.4 this takes a pointer to const as well. */
#define ip_tunnel_info_opts(info) ip_tunnel_info_opts((struct ip_tunnel_info *)(info))
#endif

#ifdef HAVE_IP_TUNNEL_FLAGS_BITMAP
#define rb_tunnel_flag_test test_bit
#define rb_tunnel_flag_set __set_bit
#else
/* Masks stand in for bit numbers: they are also what the old core puts in dst_opt_type. */
#define IP_TUNNEL_CSUM_BIT TUNNEL_CSUM
#define IP_TUNNEL_KEY_BIT TUNNEL_KEY
#define IP_TUNNEL_SEQ_BIT TUNNEL_SEQ
#define IP_TUNNEL_OAM_BIT TUNNEL_OAM
#define IP_TUNNEL_CRIT_OPT_BIT TUNNEL_CRIT_OPT
#define IP_TUNNEL_GENEVE_OPT_BIT TUNNEL_GENEVE_OPT
#define IP_TUNNEL_VXLAN_OPT_BIT TUNNEL_VXLAN_OPT

/* The array takes the "= { }" that follows, which a scalar cannot. */
#define IP_TUNNEL_DECLARE_FLAGS(name) __be16 name = 0, rb_##name[1] __maybe_unused
#define rb_tunnel_flag_test(flag, flags) (!!((flags) & (__force __be16)(flag)))
#define rb_tunnel_flag_set(flag, flags) ((flags) |= (flag))
#define ip_tunnel_flags_zero(flags) ((flags) = 0)
#define ip_tunnel_flags_intersect(a, b) (!!((a) & (b)))
#endif

#endif
