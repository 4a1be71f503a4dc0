/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_NETLINK_H
#define RB_BEFORE_4_19_LINUX_NETLINK_H

#include_next <linux/netlink.h>

/* A notifier gets none. */
#define rb_notifier_extack(info) NULL

#endif
