// SPDX-License-Identifier: GPL-2.0-only
/* 6.9, and stable releases, let a driver say that it marks what it has decrypted. */
#include "probe.h"
#include <linux/netdevice.h>
#include <net/macsec.h>

PROBE_ONLY(PROBE_MEMBER(macsec_ops, rx_uses_md_dst));
