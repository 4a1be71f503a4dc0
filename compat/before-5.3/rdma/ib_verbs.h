/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_5_3_RDMA_IB_VERBS_H
#define RB_BEFORE_5_3_RDMA_IB_VERBS_H

#include_next <rdma/ib_verbs.h>

#include <linux/etherdevice.h>

#include <rb/verbs_table.h>
#include <rb/verbs_absent.h>

#endif
