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

#ifndef HAVE_ETHTOOL_SPRINTF
#define ethtool_sprintf(data, fmt, ...)                                         \
	do {                                                                    \
		snprintf((char *)*(data), ETH_GSTRING_LEN, fmt, ##__VA_ARGS__); \
		*(data) += ETH_GSTRING_LEN;                                     \
	} while (0)
#endif

/*
 * User space's numbers for modes that the kernel does not know. They fit in the words of its
 * masks, and it cuts a mask to the modes that it knows before it shows one. A mask from before the
 * 200 Gb/s modes is too short, so there a use of these does not compile.
 */
#ifdef HAVE_ETHTOOL_200G
#ifndef HAVE_ETHTOOL_400G
enum {
	ETHTOOL_LINK_MODE_400000baseKR8_Full_BIT = 69,
	ETHTOOL_LINK_MODE_400000baseSR8_Full_BIT,
	ETHTOOL_LINK_MODE_400000baseLR8_ER8_FR8_Full_BIT,
	ETHTOOL_LINK_MODE_400000baseDR8_Full_BIT,
	ETHTOOL_LINK_MODE_400000baseCR8_Full_BIT,
};
#endif

#ifndef HAVE_ETHTOOL_FEC_LLRS
#define ETHTOOL_LINK_MODE_FEC_LLRS_BIT 74
#define ETHTOOL_FEC_LLRS_BIT 5
#define ETHTOOL_FEC_LLRS BIT(ETHTOOL_FEC_LLRS_BIT)
#endif

#ifndef HAVE_ETHTOOL_100G_LANES
enum {
	ETHTOOL_LINK_MODE_100000baseKR_Full_BIT = 75,
	ETHTOOL_LINK_MODE_100000baseSR_Full_BIT,
	ETHTOOL_LINK_MODE_100000baseLR_ER_FR_Full_BIT,
	ETHTOOL_LINK_MODE_100000baseCR_Full_BIT,
	ETHTOOL_LINK_MODE_100000baseDR_Full_BIT,
	ETHTOOL_LINK_MODE_200000baseKR2_Full_BIT,
	ETHTOOL_LINK_MODE_200000baseSR2_Full_BIT,
	ETHTOOL_LINK_MODE_200000baseLR2_ER2_FR2_Full_BIT,
	ETHTOOL_LINK_MODE_200000baseDR2_Full_BIT,
	ETHTOOL_LINK_MODE_200000baseCR2_Full_BIT,
	ETHTOOL_LINK_MODE_400000baseKR4_Full_BIT,
	ETHTOOL_LINK_MODE_400000baseSR4_Full_BIT,
	ETHTOOL_LINK_MODE_400000baseLR4_ER4_FR4_Full_BIT,
	ETHTOOL_LINK_MODE_400000baseDR4_Full_BIT,
	ETHTOOL_LINK_MODE_400000baseCR4_Full_BIT,
};
static_assert(sizeof(((struct ethtool_link_ksettings *)0)->link_modes.supported) * 8 >
	      ETHTOOL_LINK_MODE_400000baseCR4_Full_BIT);
#endif
#endif

#endif
