// SPDX-License-Identifier: GPL-2.0-only
/* 6.1 passes a file descriptor as a plain number. */
#include "probe.h"
#include <rdma/ib_verbs.h>
#include <rdma/uverbs_ioctl.h>

PROBE_NAME(uverbs_get_raw_fd);
