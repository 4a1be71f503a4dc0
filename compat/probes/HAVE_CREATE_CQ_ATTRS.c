// SPDX-License-Identifier: GPL-2.0-only
/* 6.11 passes the attribute bundle to create_cq instead of udata. */
#include "verbs.h"

PROBE_VERBS(PROBE_TYPE(*MEMBER(ib_device_ops, create_cq),
		       int(struct ib_cq *, const struct ib_cq_init_attr *,
			   struct uverbs_attr_bundle *),
		       int(struct ib_cq *, const struct ib_cq_init_attr *, struct ib_udata *)));
