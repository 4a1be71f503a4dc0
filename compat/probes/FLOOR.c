// SPDX-License-Identifier: GPL-2.0-only
/*
 * The verbs adapter knows a core that allocates CQs, as 5.3's does, and one with no table of
 * callbacks whose work requests are constant, as 4.19's are. It does not know 5.0 to 5.2.
 */
#include "verbs.h"

#ifdef INIT_RDMA_OBJ_SIZE
PROBE_ONLY(PROBE_MEMBER(ib_device_ops, size_ib_cq));
#else
PROBE_ONLY(PROBE_TYPE(*MEMBER(ib_device, post_send),
		      int(struct ib_qp *, const struct ib_send_wr *,
			  const struct ib_send_wr **), ));
#endif
