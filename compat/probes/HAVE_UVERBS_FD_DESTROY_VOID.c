// SPDX-License-Identifier: GPL-2.0-only
/* 5.11 lets a file object's destructor return nothing. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/uverbs_ioctl.h>

PROBE_ONLY(PROBE_TYPE(*MEMBER(uverbs_obj_fd_type, destroy_object),
		      void(struct ib_uobject *, enum rdma_remove_reason), ));
