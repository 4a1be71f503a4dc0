// SPDX-License-Identifier: GPL-2.0-only
/* 5.12 added ports of subfunctions. */
#include "probe.h"
#include <net/devlink.h>

PROBE_NAME(devlink_port_attrs_pci_sf_set);
