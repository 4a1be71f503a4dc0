// SPDX-License-Identifier: GPL-2.0-only
/* 4.12 gave an address a type. This marks the generation of 4.14. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_MEMBER(ib_ah, type);
