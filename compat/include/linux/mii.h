/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_MII_H
#define RB_LINUX_MII_H

#include_next <linux/mii.h>

/* On the baseline, drivers get this one through the header above. */
#include <linux/linkmode.h>

#endif
