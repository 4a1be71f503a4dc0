/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_RDMA_IB_USER_IOCTL_CMDS_H
#define RB_BEFORE_4_19_RDMA_IB_USER_IOCTL_CMDS_H

#include_next <rdma/ib_user_ioctl_cmds.h>

/* User space's numbers, on which mlx5 builds its own. */
#define UVERBS_ID_NS_SHIFT 12
#define UVERBS_ATTR_UHW_OUT 0x1001

#endif
