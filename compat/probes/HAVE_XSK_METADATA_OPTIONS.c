// SPDX-License-Identifier: GPL-2.0-only
/* Stable releases of 6.12 pass a descriptor's options along, to see whether it has metadata. */
#include "probe.h"
#include <net/xdp_sock_drv.h>

#ifndef CONTROL
PROBE_TYPE(xsk_buff_get_metadata, struct xsk_tx_metadata *(struct xsk_buff_pool *, u64, u32), );
#elif defined(XDP_TX_METADATA)
PROBE_TYPE(xsk_buff_get_metadata, , struct xsk_tx_metadata *(struct xsk_buff_pool *, u64));
#endif
