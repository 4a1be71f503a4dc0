/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_IB_HDRS_H
#define RB_RDMA_IB_HDRS_H

#include_next <rdma/ib_hdrs.h>

#ifndef IB_BTH_OPCODE_CNP
#define IB_BTH_OPCODE_CNP 0x81
#endif

#endif
