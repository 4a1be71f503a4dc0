/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_UAPI_LINUX_VIRTIO_NET_H
#define RB_UAPI_LINUX_VIRTIO_NET_H

#include_next <uapi/linux/virtio_net.h>

/* By the virtio specification. The driver only names them in its log. */
#ifndef VIRTIO_NET_F_RSS
#define VIRTIO_NET_F_HASH_REPORT 57
#define VIRTIO_NET_F_RSS 60
#define VIRTIO_NET_F_RSC_EXT 61
#endif

#endif
