// SPDX-License-Identifier: GPL-2.0-only
/* 5.13 passes a sample's metadata in a struct. */
#include "probe.h"
#include <linux/skbuff.h>
#include <net/psample.h>

PROBE_STRUCT(psample_metadata);
