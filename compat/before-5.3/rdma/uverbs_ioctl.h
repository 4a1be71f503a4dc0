/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_5_3_RDMA_UVERBS_IOCTL_H
#define RB_BEFORE_5_3_RDMA_UVERBS_IOCTL_H

#include_next <rdma/uverbs_ioctl.h>

/* The driver has no attributes of its own, and what it gets for a bundle is only udata. */
#define uverbs_attr_is_valid(attrs, id) false

#endif
