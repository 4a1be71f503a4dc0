// SPDX-License-Identifier: GPL-2.0-only
/* 5.9 lets a device find a TLS record while the stack goes on. */
#include "probe.h"
#include <net/tls.h>

PROBE_ONLY(PROBE_STRUCT(tls_offload_resync_async));
