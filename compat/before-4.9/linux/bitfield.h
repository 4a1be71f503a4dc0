/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_LINUX_BITFIELD_H
#define RB_BEFORE_4_9_LINUX_BITFIELD_H

#include_next <linux/bitfield.h>

#ifndef FIELD_GET
#define FIELD_GET(mask, word) (((word) & (mask)) >> __builtin_ctzll(mask))
#define FIELD_PREP(mask, value) (((typeof(mask))(value) << __builtin_ctzll(mask)) & (mask))
#endif

#endif
