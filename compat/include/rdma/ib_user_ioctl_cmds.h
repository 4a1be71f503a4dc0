/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_IB_USER_IOCTL_CMDS_H
#define RB_RDMA_IB_USER_IOCTL_CMDS_H

#include_next <rdma/ib_user_ioctl_cmds.h>

#ifndef HAVE_UVERBS_ID_DRIVER_NS_WITH_UHW
#define UVERBS_ID_DRIVER_NS_WITH_UHW (UVERBS_ATTR_UHW_OUT + 1)
#endif

#endif
