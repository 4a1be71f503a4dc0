/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_IF_VLAN_H
#define RB_LINUX_IF_VLAN_H

#include_next <linux/if_vlan.h>

#ifdef HAVE_VLAN_ETHHDR_ADDRS
#define rb_vlan_ethhdr_addrs(header) (&(header)->addrs)
#else
#define rb_vlan_ethhdr_addrs(header) (header)
#endif

#ifndef HAVE_SKB_VLAN_CFI
/* The old priority is not shifted down. */
#undef skb_vlan_tag_get_prio
#define skb_vlan_tag_get_prio(skb) (((skb)->vlan_tci & VLAN_PRIO_MASK) >> VLAN_PRIO_SHIFT)
#ifndef skb_vlan_tag_present
#define skb_vlan_tag_present vlan_tx_tag_present
#endif
/* EL8 has this one, and there it is 1 for every tag. */
#undef skb_vlan_tag_get_cfi
#define skb_vlan_tag_get_cfi(skb) 0
#define __vlan_hwaccel_clear_tag(skb) ((void)((skb)->vlan_tci = 0))
#endif

#endif
