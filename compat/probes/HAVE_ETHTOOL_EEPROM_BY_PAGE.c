// SPDX-License-Identifier: GPL-2.0-only
/* 5.13 reads any page of a transceiver's EEPROM. */
#include "probe.h"
#include <linux/ethtool.h>

PROBE_MEMBER(ethtool_ops, get_module_eeprom_by_page);
