/* SPDX-License-Identifier: GPL-2.0-only */
/* Compiled once for each module, so that modinfo and sysfs tell ours from the in-box one. */
#include <linux/module.h>
#include <rb/identity.h>

MODULE_INFO(version, RB_RELEASE "+rb" RB_VERSION);
MODULE_INFO(rdma_backport, RB_VERSION);
MODULE_INFO(rdma_backport_source, RB_MODE " " RB_RELEASE);
MODULE_INFO(rdma_backport_id, RB_ID);
