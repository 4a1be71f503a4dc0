/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_NETLINK_H
#define RB_LINUX_NETLINK_H

#include_next <linux/netlink.h>

#ifndef HAVE_NETLINK_EXT_ACK
/* This core passes none, so a driver always gets NULL. */
struct netlink_ext_ack {
	const char *_msg;
};

#undef NL_SET_ERR_MSG_MOD
#define NL_SET_ERR_MSG_MOD(extack, text) ((void)(extack))
#define rb_notifier_extack(info) NULL
#elif !defined(rb_notifier_extack)
#define rb_notifier_extack(info) ((info).extack)
#endif

#ifndef NL_SET_ERR_MSG_FMT
/* The old extack has no buffer, and points at constant text. */
#define NL_SET_ERR_MSG_FMT(extack, fmt, ...)                                                       \
	do {                                                                                       \
		struct netlink_ext_ack *rb_extack = (extack);                                      \
                                                                                                   \
		if (rb_extack)                                                                     \
			printk_ratelimited(KERN_INFO KBUILD_MODNAME ": " fmt "\n", ##__VA_ARGS__); \
		NL_SET_ERR_MSG_MOD(rb_extack, "The reason is in the kernel log");                  \
	} while (0)
#define NL_SET_ERR_MSG_FMT_MOD NL_SET_ERR_MSG_FMT
#endif

#ifndef NL_SET_ERR_MSG_WEAK_MOD
#define NL_SET_ERR_MSG_WEAK_MOD(extack, text)             \
	do {                                              \
		if ((extack) && !(extack)->_msg)          \
			NL_SET_ERR_MSG_MOD(extack, text); \
	} while (0)
#endif

#endif
