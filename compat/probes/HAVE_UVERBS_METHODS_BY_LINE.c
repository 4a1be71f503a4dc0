// SPDX-License-Identifier: GPL-2.0-only
/* 5.13 lets one file add to the methods of an object twice. */
#include "probe.h"

/* In quotes, to keep it out of the header that all probes share. */
#define UVERBS_MODULE_NAME rb
#include "rdma/uverbs_named_ioctl.h"

extern int UVERBS_OBJECT_METHODS(RB_PROBE);
#ifndef CONTROL
extern char UVERBS_OBJECT_METHODS(RB_PROBE);
#endif
