/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_VDPA_H
#define RB_LINUX_VDPA_H

#include_next <linux/vdpa.h>

#include <uapi/linux/vdpa.h>

#ifndef HAVE_VDPA_GROUPS
/* There is one address space, which is where a reset leaves all groups. */
#undef vdpa_alloc_device
#define vdpa_alloc_device(driver, member, parent, ops, groups, spaces, name, use_va)             \
	((driver *)__vdpa_alloc_device(                                                          \
		parent, ops, sizeof(driver) + BUILD_BUG_ON_ZERO(offsetof(driver, member)), name, \
		use_va))

#define RB_IS_get_vq_group RB_ABSENT
#define RB_IS_set_group_asid RB_ABSENT
#define RB_IS_set_map RB_THUNKED(set_map)
#define RB_THUNK_set_map(name, f, table)                                     \
	static int name(struct vdpa_device *vdev, struct vhost_iotlb *iotlb) \
	{                                                                    \
		return f(vdev, 0, iotlb);                                    \
	}
#endif

#ifndef HAVE_VDPA_VENDOR_STATS
/* These let the callback compile. Nothing calls it. */
#define VDPA_ATTR_DEV_VENDOR_ATTR_NAME VDPA_ATTR_UNSPEC
#define VDPA_ATTR_DEV_VENDOR_ATTR_VALUE VDPA_ATTR_UNSPEC
#define RB_IS_get_vendor_vq_stats RB_ABSENT
#endif

#ifndef HAVE_VDPA_SUSPEND
#define RB_IS_suspend RB_ABSENT
#endif

#ifdef HAVE_VDPA_DEV_FEATURES
#define rb_vdpa_wanted_features(config) ((config)->device_features)
#else
/* A bit that the core never sets in a request. */
#define VDPA_ATTR_DEV_FEATURES 63
#define rb_vdpa_wanted_features(config) 0ULL
#endif

#ifdef HAVE_VDPA_RESUME
#define rb_vdpa_can_resume(ops) ((ops)->resume)
#else
#define rb_vdpa_can_resume(ops) false
#define RB_IS_resume RB_ABSENT
#endif

#ifndef HAVE_VDPA_VQ_DMA_DEV
#define RB_IS_get_vq_dma_dev RB_ABSENT
#endif

#ifndef HAVE_VDPA_BACKEND_FEATURES
#define VHOST_BACKEND_F_ENABLE_AFTER_DRIVER_OK 0x6
#define RB_IS_get_backend_features RB_ABSENT
#endif

#ifndef HAVE_VDPA_DESC_GROUP
#define RB_IS_get_vq_desc_group RB_ABSENT
#endif

#ifndef HAVE_VDPA_COMPAT_RESET
/* The core expects each reset to drop the mappings, which the driver now does only if asked. */
#define VDPA_RESET_F_CLEAN_MAP 1

#define RB_IS_reset_map RB_ABSENT
#define RB_IS_reset RB_ABSENT
#define RB_IS_compat_reset RB_THUNKED(reset)
#define RB_THUNK_compat_reset(name, f, table)           \
	static int name(struct vdpa_device *vdev)       \
	{                                               \
		return f(vdev, VDPA_RESET_F_CLEAN_MAP); \
	}
#endif

#ifndef HAVE_VDPA_SET_ATTR
#define RB_IS_dev_set_attr RB_ABSENT
#endif

#endif
