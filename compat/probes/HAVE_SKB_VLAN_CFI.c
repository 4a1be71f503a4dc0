// SPDX-License-Identifier: GPL-2.0-only
/* Until 5.0, an skb used the bit of the CFI to mark that it has a tag. */
#include "probe.h"
#include <linux/if_vlan.h>

#ifdef VLAN_TAG_PRESENT
PROBE_ONLY(PROBE_ASSERT(VLAN_TAG_PRESENT != VLAN_CFI_MASK));
#endif
