// SPDX-License-Identifier: GPL-2.0-only
/* 5.11 lets a re-registration replace the MR. */
#include "verbs.h"

PROBE_VERBS(PROBE_TYPE(
	*MEMBER(ib_device_ops, rereg_user_mr),
	struct ib_mr *(struct ib_mr *, int, u64, u64, u64, int, struct ib_pd *, struct ib_udata *),
	int(struct ib_mr *, int, u64, u64, u64, int, struct ib_pd *, struct ib_udata *)));
