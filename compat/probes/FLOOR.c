// SPDX-License-Identifier: GPL-2.0-only
/*
 * The generations of ib_core that the verbs adapter knows. Before 4.19 a folder serves one long-term
 * series and asks no further questions, so each is told from the releases on both of its sides.
 */
#include "verbs.h"

#ifdef CONTROL
#elif defined(INIT_RDMA_OBJ_SIZE)
/* 5.3 and later, and not 5.1 or 5.2. */
PROBE_MEMBER(ib_device_ops, size_ib_cq);
#elif defined(RDMA_CORE_CAP_IB_GRH_REQUIRED)
/* 4.19 to 5.0, and EL7.9. */
PROBE_TYPE(ib_post_recv,
	   int(struct ib_qp *, const struct ib_recv_wr *, const struct ib_recv_wr **), );
#elif defined(IB_FW_VERSION_NAME_MAX)
/* 4.14. 4.15 has this struct. */
struct ib_cq_caps {
};
#elif defined(IB_DEVICE_NODE_DESC_MAX)
/* 4.9. 4.10 passes udata. */
PROBE_TYPE(*MEMBER(ib_device, create_ah), struct ib_ah *(struct ib_pd *, struct ib_ah_attr *), );
#elif defined(RDMA_CORE_PORT_IBA_IB)
/* 4.4 brought the first, and 4.5 removed the second. */
PROBE_STRUCT(ib_rdma_wr);
PROBE_MEMBER(ib_device, bind_mw);
#else
/* 3.10. 3.9 brought the first, and 3.11 has the second. */
PROBE_STRUCT(ib_mw_bind_info);
enum {
	IB_QPT_RESERVED1
};
#endif
