/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_NET_BONDING_H
#define RB_BEFORE_4_4_NET_BONDING_H

#include_next <net/bonding.h>

/* Ports are bonded only on an event that this kernel never sends. */
#define bond_option_active_slave_get_rcu(bond) NULL

#endif
