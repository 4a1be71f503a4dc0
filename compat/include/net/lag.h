/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_LAG_H
#define RB_NET_LAG_H

#include_next <net/lag.h>

#ifndef HAVE_DEVLINK_PORT_SWITCH_ID
/* Only for bonds of representors, of which there are none. */
#define net_lag_port_dev_txable(dev) (!WARN_ON_ONCE(dev))
#endif

#endif
