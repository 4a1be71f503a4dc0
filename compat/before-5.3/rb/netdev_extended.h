/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_NETDEV_EXTENDED_H
#define RB_RB_NETDEV_EXTENDED_H

/* The part of linux/netdevice.h for EL7, which keeps what came after 3.10 in extensions. */

#ifdef HAVE_NETDEV_EXTENDED
typedef void *rb_upper_t;
#define rb_netdev_extended(dev) ((dev)->extended)

/* Without this size, the core ignores the extension. Each table has an ndo_open. */
#define RB_IS_ndo_open RB_JOINED(ndo_open)
#define RB_THUNK_ndo_open(name, f, table) .ndo_size = sizeof(struct net_device_ops)

#define RB_IS_ndo_change_mtu RB_RENAMED(extended.ndo_change_mtu)
#define RB_IS_ndo_get_offload_stats RB_RENAMED(extended.ndo_get_offload_stats)
#define RB_IS_ndo_has_offload_stats RB_RENAMED(extended.ndo_has_offload_stats)
#define RB_IS_ndo_set_tx_maxrate RB_RENAMED(extended.ndo_set_tx_maxrate)
#define RB_IS_ndo_set_vf_trust RB_RENAMED(extended.ndo_set_vf_trust)
#define RB_IS_ndo_set_vf_vlan RB_RENAMED(extended.ndo_set_vf_vlan)
#define RB_IS_ndo_setup_tc RB_RENAMED(extended.ndo_setup_tc_rh)
#endif

#ifdef HAVE_NETDEV_NOTIFIER_RH
#define register_netdevice_notifier register_netdevice_notifier_rh
#define unregister_netdevice_notifier unregister_netdevice_notifier_rh
#endif

#endif
