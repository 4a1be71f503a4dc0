// SPDX-License-Identifier: GPL-2.0-only
/* Until 4.20, the core found the owner of pinned pages by their context. */
#include "probe.h"
#include <rdma/ib_verbs.h>

PROBE_ONLY(PROBE_MEMBER(ib_ucontext, tgid));
