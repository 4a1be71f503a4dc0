/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_SKBUFF_H
#define RB_BEFORE_4_14_LINUX_SKBUFF_H

#include_next <linux/skbuff.h>

#define skb_push(skb, length) ((void *)skb_push(skb, length))
#define skb_put(skb, length) ((void *)skb_put(skb, length))
#define skb_put_data(skb, data, length) memcpy(skb_put(skb, length), data, length)

#endif
