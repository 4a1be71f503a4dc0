// SPDX-License-Identifier: GPL-2.0-only
/* 5.10 lets destroying an object fail again. */
#include "verbs.h"

PROBE_VERBS(PROBE_TYPE(*MEMBER(ib_device_ops, dealloc_pd), int(struct ib_pd *, struct ib_udata *),
		       void(struct ib_pd *, struct ib_udata *)));
