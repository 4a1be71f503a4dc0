// SPDX-License-Identifier: GPL-2.0-only
/* 6.12 passes the attribute bundle to reg_user_mr_dmabuf instead of udata. */
#include "verbs.h"

PROBE_VERBS(PROBE_ONLY(PROBE_TYPE(*MEMBER(ib_device_ops, reg_user_mr_dmabuf),
				  struct ib_mr *(struct ib_pd *, u64, u64, u64, int, int,
						 struct uverbs_attr_bundle *), )));
