/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_U64_STATS_SYNC_H
#define RB_BEFORE_4_4_LINUX_U64_STATS_SYNC_H

#include_next <linux/u64_stats_sync.h>

/* It is empty where a long has 64 bits. */
#define u64_stats_init(sync) ((void)(sync))

#endif
