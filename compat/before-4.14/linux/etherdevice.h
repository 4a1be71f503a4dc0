/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_ETHERDEVICE_H
#define RB_BEFORE_4_14_LINUX_ETHERDEVICE_H

#include_next <linux/etherdevice.h>

static inline u64 rb_ether_addr_to_u64(const u8 *address)
{
	return (u64)get_unaligned_be16(address) << 32 | get_unaligned_be32(address + 2);
}
#define ether_addr_to_u64 rb_ether_addr_to_u64

static inline void rb_u64_to_ether_addr(u64 number, u8 *address)
{
	put_unaligned_be16(number >> 32, address);
	put_unaligned_be32(number, address + 2);
}
#define u64_to_ether_addr rb_u64_to_ether_addr

#endif
