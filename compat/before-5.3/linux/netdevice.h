/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_5_3_LINUX_NETDEVICE_H
#define RB_BEFORE_5_3_LINUX_NETDEVICE_H

#include_next <linux/netdevice.h>

#include <rb/netdev_extended.h>

#endif
