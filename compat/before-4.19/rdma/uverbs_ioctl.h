/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_RDMA_UVERBS_IOCTL_H
#define RB_BEFORE_4_19_RDMA_UVERBS_IOCTL_H

#include_next <rdma/uverbs_ioctl.h>

/* A driver asks only for an attribute that is there, and none ever is. */
#define uverbs_get_flags32(to, attrs, id, allowed) (-EOPNOTSUPP)

#define uverbs_attr_get_len(attrs, id) 0
#define uverbs_copy_to_struct_or_zero(attrs, id, from, size) (-EOPNOTSUPP)

#endif
