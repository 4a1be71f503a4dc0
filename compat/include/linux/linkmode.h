/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_LINKMODE_H
#define RB_LINUX_LINKMODE_H

#include_next <linux/linkmode.h>

#ifndef HAVE_LINKMODE_OR
#define linkmode_zero(mask) bitmap_zero(mask, __ETHTOOL_LINK_MODE_MASK_NBITS)
#define linkmode_or(mask, a, b) bitmap_or(mask, a, b, __ETHTOOL_LINK_MODE_MASK_NBITS)
#endif

#ifndef HAVE_LINKMODE_INTERSECTS
#define linkmode_intersects(a, b) bitmap_intersects(a, b, __ETHTOOL_LINK_MODE_MASK_NBITS)
#endif

#endif
