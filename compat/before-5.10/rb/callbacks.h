/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_5_10_RB_CALLBACKS_H
#define RB_BEFORE_5_10_RB_CALLBACKS_H

#ifndef HAVE_ETHTOOL_COALESCE_PARAMS
#include <linux/utsname.h>

/* Since 5.7 the core gives the kernel's release as the version of a driver that has none. */
#define RB_IS_get_drvinfo RB_THUNKED(get_drvinfo)
#define RB_THUNK_get_drvinfo(name, f, table)                                            \
	static void name(struct net_device *dev, struct ethtool_drvinfo *info)          \
	{                                                                               \
		strscpy(info->version, init_utsname()->release, sizeof(info->version)); \
		f(dev, info);                                                           \
	}
#endif

#include_next <rb/callbacks.h>

#endif
