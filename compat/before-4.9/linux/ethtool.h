/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_LINUX_ETHTOOL_H
#define RB_BEFORE_4_9_LINUX_ETHTOOL_H

#include_next <linux/ethtool.h>

/* Link modes as a bitmap. The first 31 have the bits that this kernel's users know. */
#include <linux/bitmap.h>

enum {
	ETHTOOL_LINK_MODE_100baseT_Full_BIT = 3,
	ETHTOOL_LINK_MODE_1000baseT_Full_BIT = 5,
	ETHTOOL_LINK_MODE_Autoneg_BIT,
	ETHTOOL_LINK_MODE_TP_BIT,
	ETHTOOL_LINK_MODE_FIBRE_BIT = 10,
	ETHTOOL_LINK_MODE_10000baseT_Full_BIT = 12,
	ETHTOOL_LINK_MODE_Pause_BIT,
	ETHTOOL_LINK_MODE_Asym_Pause_BIT,
	ETHTOOL_LINK_MODE_Backplane_BIT = 16,
	ETHTOOL_LINK_MODE_1000baseKX_Full_BIT,
	ETHTOOL_LINK_MODE_10000baseKX4_Full_BIT,
	ETHTOOL_LINK_MODE_10000baseKR_Full_BIT,
	ETHTOOL_LINK_MODE_20000baseMLD2_Full_BIT = 21,
	ETHTOOL_LINK_MODE_20000baseKR2_Full_BIT,
	ETHTOOL_LINK_MODE_40000baseKR4_Full_BIT,
	ETHTOOL_LINK_MODE_40000baseCR4_Full_BIT,
	ETHTOOL_LINK_MODE_40000baseSR4_Full_BIT,
	ETHTOOL_LINK_MODE_56000baseKR4_Full_BIT = 27,
	ETHTOOL_LINK_MODE_56000baseCR4_Full_BIT,
	ETHTOOL_LINK_MODE_56000baseSR4_Full_BIT,
	/* As the in-box driver shows the later ones. */
	ETHTOOL_LINK_MODE_1000baseX_Full_BIT = ETHTOOL_LINK_MODE_1000baseKX_Full_BIT,
	ETHTOOL_LINK_MODE_10000baseCR_Full_BIT = ETHTOOL_LINK_MODE_10000baseKR_Full_BIT,
	ETHTOOL_LINK_MODE_10000baseSR_Full_BIT = ETHTOOL_LINK_MODE_10000baseKR_Full_BIT,
};

#define __ETHTOOL_LINK_MODE_MASK_NBITS 31
#define __ETHTOOL_DECLARE_LINK_MODE_MASK(name) DECLARE_BITMAP(name, __ETHTOOL_LINK_MODE_MASK_NBITS)

struct ethtool_link_ksettings {
	struct {
		u32 speed;
		u8 duplex, port, phy_address, autoneg, mdio_support, eth_tp_mdix, eth_tp_mdix_ctrl;
	} base;
	struct {
		unsigned long supported[1], advertising[1], lp_advertising[1];
	} link_modes;
};

#define ethtool_link_ksettings_zero_link_mode(link, mask) (*(link)->link_modes.mask = 0)
#define ethtool_link_ksettings_add_link_mode(link, mask, mode) \
	__set_bit(ETHTOOL_LINK_MODE_##mode##_BIT, (link)->link_modes.mask)

static inline void rb_link_to_cmd(struct ethtool_cmd *cmd,
				  const struct ethtool_link_ksettings *link)
{
	cmd->supported = *link->link_modes.supported;
	cmd->advertising = *link->link_modes.advertising;
	cmd->lp_advertising = *link->link_modes.lp_advertising;
	ethtool_cmd_speed_set(cmd, link->base.speed);
	cmd->duplex = link->base.duplex;
	cmd->port = link->base.port;
	cmd->phy_address = link->base.phy_address;
	cmd->autoneg = link->base.autoneg;
	cmd->mdio_support = link->base.mdio_support;
	cmd->eth_tp_mdix = link->base.eth_tp_mdix;
	cmd->eth_tp_mdix_ctrl = link->base.eth_tp_mdix_ctrl;
}

static inline struct ethtool_link_ksettings rb_link_of_cmd(const struct ethtool_cmd *cmd)
{
	return (struct ethtool_link_ksettings){
		{ ethtool_cmd_speed(cmd), cmd->duplex, cmd->port, cmd->phy_address, cmd->autoneg,
		  cmd->mdio_support, cmd->eth_tp_mdix, cmd->eth_tp_mdix_ctrl },
		{ { cmd->supported }, { cmd->advertising }, { cmd->lp_advertising } },
	};
}

#endif
