// SPDX-License-Identifier: GPL-2.0-only
/* 6.6 says whether an update changes the packet number. */
#include "probe.h"
#include <linux/netdevice.h>
#include <net/macsec.h>

PROBE_ONLY(PROBE_MEMBER(macsec_context, sa.update_pn));
