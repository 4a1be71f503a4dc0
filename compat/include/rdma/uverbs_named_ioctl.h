/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_UVERBS_NAMED_IOCTL_H
#define RB_RDMA_UVERBS_NAMED_IOCTL_H

#include_next <rdma/uverbs_named_ioctl.h>

#ifndef HAVE_UVERBS_METHODS_BY_LINE
#undef UVERBS_OBJECT_METHODS
#define UVERBS_OBJECT_METHODS(object) __PASTE(_object_methods_##object, __LINE__)
#endif

#endif
