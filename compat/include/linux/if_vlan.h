/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_IF_VLAN_H
#define RB_LINUX_IF_VLAN_H

#include_next <linux/if_vlan.h>

#ifdef HAVE_VLAN_ETHHDR_ADDRS
#define rb_vlan_ethhdr_addrs(header) (&(header)->addrs)
#else
#define rb_vlan_ethhdr_addrs(header) (header)
#endif

#endif
