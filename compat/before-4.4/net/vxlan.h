/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_NET_VXLAN_H
#define RB_BEFORE_4_4_NET_VXLAN_H

#include_next <net/vxlan.h>

#define vxlan_features_check(skb, features) (features)

#endif
