/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_RB_SLOTS_H
#define RB_BEFORE_4_9_RB_SLOTS_H

/* 4.9's callbacks in 4.4's ib_device; before-4.19 explains the macros. */
#define RB_PUT_alloc_hw_stats RB_NO_SLOT
#define RB_PUT_get_hw_stats RB_NO_SLOT
#define RB_PUT_create_rwq_ind_table RB_NO_SLOT
#define RB_PUT_destroy_rwq_ind_table RB_NO_SLOT
#define RB_PUT_create_wq RB_NO_SLOT
#define RB_PUT_modify_wq RB_NO_SLOT
#define RB_PUT_destroy_wq RB_NO_SLOT
#define RB_PUT_drain_rq RB_NO_SLOT
#define RB_PUT_drain_sq RB_NO_SLOT

#define RB_PUT_alloc_mw RB_THROUGH(rb_4_4_alloc_mw)
static inline struct ib_mw *rb_4_4_alloc_mw(struct ib_pd *pd, enum ib_mw_type type)
{
	return rb_slots(pd->device)->alloc_mw(pd, type, NULL);
}

#define RB_PUT_map_mr_sg RB_THROUGH(rb_4_4_map_mr_sg)
static inline int rb_4_4_map_mr_sg(struct ib_mr *mr, struct scatterlist *list, int count)
{
	return rb_slots(mr->device)->map_mr_sg(mr, list, count, NULL);
}

/* The driver makes this file. It goes with the device's folder. */
#undef RB_PUT_get_dev_fw_str
#define RB_PUT_get_dev_fw_str RB_NO_SLOT

static inline ssize_t rb_show_fw_ver(struct device *dev, struct device_attribute *attr, char *text)
{
	char version[IB_FW_VERSION_NAME_MAX];

	rb_4_9_get_dev_fw_str(container_of(dev, struct ib_device, dev), version, sizeof(version));
	return sprintf(text, "%s\n", version);
}

static inline int rb_4_4_register(struct ib_device *ibdev, void *port_callback)
{
	static DEVICE_ATTR(fw_ver, 0444, rb_show_fw_ver, NULL);
	int err = ib_register_device(ibdev, port_callback);

	if (err)
		return err;
	err = device_create_file(&ibdev->dev, &dev_attr_fw_ver);
	if (err)
		ib_unregister_device(ibdev);
	return err;
}
#undef ib_register_device
#define ib_register_device rb_4_4_register

#include_next <rb/slots.h>

#endif
