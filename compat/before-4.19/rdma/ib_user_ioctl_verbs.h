/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_RDMA_IB_USER_IOCTL_VERBS_H
#define RB_BEFORE_4_19_RDMA_IB_USER_IOCTL_VERBS_H

#include_next <rdma/ib_user_ioctl_verbs.h>

#define RDMA_UAPI_PTR(type, name) __aligned_u64 name

#endif
