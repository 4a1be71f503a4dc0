// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 can say why a link is down. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_MEMBER(ethtool_ops, get_link_ext_state);
