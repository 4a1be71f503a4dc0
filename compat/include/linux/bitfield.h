/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_BITFIELD_H
#define RB_LINUX_BITFIELD_H

#include_next <linux/bitfield.h>

#ifndef FIELD_PREP_CONST
#define FIELD_PREP_CONST(mask, value) (((typeof(mask))(value) << __bf_shf(mask)) & (mask))
#endif

#endif
