// SPDX-License-Identifier: GPL-2.0-only
/* 5.16 added this, and xsk_buff_set_size(). */
#include "probe.h"
#include <net/xdp_sock_drv.h>

PROBE_NAME(xsk_buff_alloc_batch);
