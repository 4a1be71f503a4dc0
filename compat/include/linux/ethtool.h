/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_ETHTOOL_H
#define RB_LINUX_ETHTOOL_H

#include_next <linux/ethtool.h>

#include <linux/netlink.h>
#include <rb/thunk.h>

#ifndef ETH_MODULE_SFF_8636_MAX_LEN
#define ETH_MODULE_SFF_8436_MAX_LEN 640
#define ETH_MODULE_SFF_8636_MAX_LEN 640
#endif

#ifndef HAVE_KERNEL_ETHTOOL_TS_INFO
#define kernel_ethtool_ts_info ethtool_ts_info
#endif

#ifndef HAVE_ETHTOOL_PUTS
static inline void ethtool_puts(u8 **data, const char *name)
{
	strscpy((char *)*data, name, ETH_GSTRING_LEN);
	*data += ETH_GSTRING_LEN;
}
#endif

/* These two let the callbacks compile. Nothing calls them. */
#ifndef HAVE_ETHTOOL_TS_STATS
struct ethtool_ts_stats {
	u64 pkts, lost, err;
};
#endif

#ifndef HAVE_ETHTOOL_LINK_EXT_STATS
struct ethtool_link_ext_stats {
	u64 link_down_events;
};
#endif

#ifdef HAVE_ETHTOOL_RXFH_PARAM
#define RB_DEFINE_GET_RXFH(f) RB_NO_THUNK
#define RB_DEFINE_SET_RXFH(f) RB_NO_THUNK
#define rb_rxfh(f) f
#else
/* Without the members that the old core cannot fill, so that a use of one does not compile. */
struct ethtool_rxfh_param {
	u32 *indir;
	u8 *key;
	u32 rss_context;
	u8 hfunc;
	u8 rss_delete;
};

#define RB_DEFINE_GET_RXFH(f)                                                               \
	static int rb_##f##_context(struct net_device *dev, u32 *indir, u8 *key, u8 *hfunc, \
				    u32 context)                                            \
	{                                                                                   \
		struct ethtool_rxfh_param rxfh = { indir, key, context };                   \
		int err = f(dev, &rxfh);                                                    \
                                                                                            \
		if (!err && hfunc)                                                          \
			*hfunc = rxfh.hfunc;                                                \
		return err;                                                                 \
	}                                                                                   \
	static int rb_##f(struct net_device *dev, u32 *indir, u8 *key, u8 *hfunc)           \
	{                                                                                   \
		return rb_##f##_context(dev, indir, key, hfunc, 0);                         \
	}                                                                                   \
	RB_NO_THUNK

#define RB_DEFINE_SET_RXFH(f)                                                                      \
	static int rb_##f##_context(struct net_device *dev, const u32 *indir, const u8 *key,       \
				    const u8 hfunc, u32 *context, bool delete)                     \
	{                                                                                          \
		struct ethtool_rxfh_param rxfh = { (u32 *)indir, (u8 *)key, *context, hfunc,       \
						   delete };                                       \
		int err = f(dev, &rxfh, NULL);                                                     \
                                                                                                   \
		*context = rxfh.rss_context;                                                       \
		return err;                                                                        \
	}                                                                                          \
	static int rb_##f(struct net_device *dev, const u32 *indir, const u8 *key, const u8 hfunc) \
	{                                                                                          \
		return rb_##f##_context(dev, indir, key, hfunc, &(u32){ 0 }, false);               \
	}                                                                                          \
	RB_NO_THUNK

#define rb_rxfh(f) rb_##f
#define rb_rxfh_context(f) rb_##f##_context
#endif

#include <rb/ethtool_ops.h>
/* The release that gave contexts their own keys is the first whose drivers rely on these. */
#ifndef HAVE_ETHTOOL_RXFH_PER_CTX_KEY
#include <rb/ethtool_channels.h>
#endif

#ifndef HAVE_ETHTOOL_SPRINTF
#define ethtool_sprintf(data, fmt, ...)                                         \
	do {                                                                    \
		snprintf((char *)*(data), ETH_GSTRING_LEN, fmt, ##__VA_ARGS__); \
		*(data) += ETH_GSTRING_LEN;                                     \
	} while (0)
#endif

#include <rb/link_modes.h>

#endif
