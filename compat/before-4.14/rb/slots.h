/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_RB_SLOTS_H
#define RB_BEFORE_4_14_RB_SLOTS_H

/* 4.14's callbacks in 4.9's ib_device; before-4.19 explains the macros. */
#undef RB_PUT_create_ah
#define RB_PUT_create_ah RB_THROUGH(rb_4_9_create_ah)
static inline struct ib_ah *rb_4_9_create_ah(struct ib_pd *pd, struct ib_ah_attr *attr)
{
	return rb_4_14_create_ah(pd, attr, NULL);
}

/* IPoIB's connected mode asks for this by a flag, which the driver would refuse. */
#define RB_PUT_create_qp RB_THROUGH(rb_4_9_create_qp)
static inline struct ib_qp *rb_4_9_create_qp(struct ib_pd *pd, struct ib_qp_init_attr *attr,
					     struct ib_udata *udata)
{
	rb_slots_t *slots = rb_slots(pd ? pd->device : attr->xrcd->device);
	unsigned int before;
	struct ib_qp *qp;

	if (udata || !(attr->create_flags & IB_QP_CREATE_USE_GFP_NOIO))
		return slots->create_qp(pd, attr, udata);
	attr->create_flags &= ~IB_QP_CREATE_USE_GFP_NOIO;
	before = memalloc_noio_save();
	qp = slots->create_qp(pd, attr, udata);
	memalloc_noio_restore(before);
	attr->create_flags |= IB_QP_CREATE_USE_GFP_NOIO;
	return qp;
}

#define RB_PUT_get_dev_fw_str RB_THROUGH(rb_4_9_get_dev_fw_str)
static inline void rb_4_9_get_dev_fw_str(struct ib_device *ibdev, char *to, size_t size)
{
	char version[IB_FW_VERSION_NAME_MAX];

	rb_slots(ibdev)->get_dev_fw_str(ibdev, version);
	strlcpy(to, version, size);
}

static inline int rb_4_9_register(struct ib_device *ibdev, void *port_callback)
{
	ibdev->dma_device = ibdev->dev.parent;
	return ib_register_device(ibdev, port_callback);
}
#define ib_register_device rb_4_9_register

#include_next <rb/slots.h>

#endif
