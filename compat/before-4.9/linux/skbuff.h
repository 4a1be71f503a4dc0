/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_LINUX_SKBUFF_H
#define RB_BEFORE_4_9_LINUX_SKBUFF_H

#include_next <linux/skbuff.h>

#define napi_consume_skb(skb, budget) dev_consume_skb_any(skb)
#define skb_inner_transport_offset(skb) ((int)(skb_inner_transport_header(skb) - (skb)->data))

#endif
