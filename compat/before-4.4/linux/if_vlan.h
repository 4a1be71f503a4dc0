/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_IF_VLAN_H
#define RB_BEFORE_4_4_LINUX_IF_VLAN_H

#include_next <linux/if_vlan.h>

#define skb_vlan_tag_get vlan_tx_tag_get
#define skb_vlan_tag_get_id(skb) (vlan_tx_tag_get(skb) & VLAN_VID_MASK)
/* For ndo_features_check, which nothing calls. */
#define vlan_features_check(skb, features) (features)

#endif
