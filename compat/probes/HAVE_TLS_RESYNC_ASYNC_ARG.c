// SPDX-License-Identifier: GPL-2.0-only
/* 6.18, and stable releases, pass a resync request's state instead of its socket. */
#include "probe.h"
#include <net/tls.h>

PROBE_ONLY(PROBE_TYPE(tls_offload_rx_resync_async_request_end,
		      void(struct tls_offload_resync_async *, __be32), ));
