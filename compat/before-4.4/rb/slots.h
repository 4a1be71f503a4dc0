/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_RB_SLOTS_H
#define RB_BEFORE_4_4_RB_SLOTS_H

/* 4.4's callbacks in 3.10's ib_device; before-4.19 explains the macros. */
#include <rdma/ib_mad.h>

#include <rb/gid_events.h>

#undef RB_PUT_add_gid
#undef RB_PUT_create_flow
#undef RB_PUT_del_gid
#undef RB_PUT_disassociate_ucontext
#undef RB_PUT_map_mr_sg
#define RB_PUT_add_gid RB_NO_SLOT
#define RB_PUT_alloc_mr RB_NO_SLOT
#define RB_PUT_create_flow RB_NO_SLOT
#define RB_PUT_del_gid RB_NO_SLOT
#define RB_PUT_destroy_flow RB_NO_SLOT
#define RB_PUT_disassociate_ucontext RB_NO_SLOT
#define RB_PUT_get_netdev RB_NO_SLOT
#define RB_PUT_get_port_immutable RB_NO_SLOT
#define RB_PUT_map_mr_sg RB_NO_SLOT
#define RB_PUT_rereg_user_mr RB_NO_SLOT

#define RB_PUT_query_device RB_THROUGH(rb_3_10_query_device)
static inline int rb_3_10_query_device(struct ib_device *ibdev, struct ib_device_attr *attr)
{
	return rb_slots(ibdev)->query_device(ibdev, attr, &(struct ib_udata){});
}

#define RB_PUT_query_gid RB_THROUGH(rb_3_10_query_gid)
static inline int rb_3_10_query_gid(struct ib_device *ibdev, u8 port, int index, union ib_gid *gid)
{
	if (!rdma_is_port_valid(ibdev, port))
		return -EINVAL;
	if (rdma_cap_roce_gid_table(ibdev, port))
		return rb_read_gid(rb_gids_of(ibdev), port, index, gid, NULL);
	return rb_slots(ibdev)->query_gid(ibdev, port, index, gid);
}

#define RB_PUT_create_cq RB_THROUGH(rb_3_10_create_cq)
static inline struct ib_cq *rb_3_10_create_cq(struct ib_device *ibdev, int entries, int vector,
					      struct ib_ucontext *context, struct ib_udata *udata)
{
	return rb_slots(ibdev)->create_cq(ibdev, &(struct ib_cq_init_attr){ entries, vector },
					  context, udata);
}

#define RB_PUT_process_mad RB_THROUGH(rb_3_10_process_mad)
static inline int rb_3_10_process_mad(struct ib_device *ibdev, int flags, u8 port, struct ib_wc *wc,
				      struct ib_grh *grh, struct ib_mad *in, struct ib_mad *out)
{
	return rb_slots(ibdev)->process_mad(ibdev, flags, port, wc, grh, &in->mad_hdr, sizeof(*in),
					    &out->mad_hdr, &(size_t){ sizeof(*out) }, &(u16){ 0 });
}

/* rb/work_requests.h explains fast registration. */
static inline struct ib_mr *rb_alloc_fast_reg_mr(struct ib_pd *pd, int pages)
{
	return rb_slots(pd->device)->alloc_mr(pd, IB_MR_TYPE_MEM_REG, pages);
}

static inline struct ib_fast_reg_page_list *rb_alloc_page_list(struct ib_device *ibdev, int pages)
{
	struct rb_page_list *list = kzalloc(struct_size(list, pages, pages), GFP_KERNEL);
	struct ib_mr *holder;

	if (!list)
		return ERR_PTR(-ENOMEM);
	holder = ib_alloc_fast_reg_mr(rb_3_10_device(ibdev)->page_list_pd, pages);
	if (IS_ERR(holder)) {
		kfree(list);
		return ERR_CAST(holder);
	}
	list->holder = holder;
	list->core.page_list = list->pages;
	return &list->core;
}

static inline void rb_free_page_list(struct ib_fast_reg_page_list *core)
{
	struct rb_page_list *list = container_of(core, struct rb_page_list, core);

	ib_dereg_mr(list->holder);
	kfree(list);
}

#undef RB_PUT_post_send
#define RB_PUT_post_send RB_THROUGH(rb_3_10_post_send)
static inline int rb_3_10_post_send(struct ib_qp *qp, struct ib_send_wr *first,
				    struct ib_send_wr **bad)
{
	struct ib_send_wr *wr;

	for (wr = first; wr; wr = wr->next) {
		int count = wr->wr.fast_reg.page_list_len;

		if (wr->opcode == IB_WR_FAST_REG_MR &&
		    (count > wr->wr.fast_reg.page_list->max_page_list_len ||
		     rb_4_4_map_mr_sg(rb_page_list(wr)->holder, (void *)rb_page_list(wr)->pages,
				      count) != count)) {
			*bad = first;
			return -EINVAL;
		}
	}
	return rb_4_14_post_send(qp, first, bad);
}

static inline void rb_3_10_unregister(struct ib_device *ibdev)
{
	ib_unregister_device(ibdev);
	rb_stop_gids(rb_gids_of(ibdev));
	ib_dealloc_pd(rb_3_10_device(ibdev)->page_list_pd);
}

static inline int rb_3_10_register(struct ib_device *ibdev, void *port_callback)
{
	struct rb_gids *gids = rb_gids_of(ibdev);
	unsigned int port;
	struct ib_pd *pd;
	int err;

	rdma_for_each_port(ibdev, port)
	{
		if (rdma_cap_eth_ah(ibdev, port) && pci_num_vf(to_pci_dev(ibdev->dev.parent))) {
			dev_err(ibdev->dev.parent,
				"This kernel cannot serve RoCE to virtual functions\n");
			return -EOPNOTSUPP;
		}
	}
	if (WARN_ON(ibdev->phys_port_cnt > RB_GID_PORTS))
		return -EINVAL;
	ibdev->alloc_fast_reg_mr = rb_alloc_fast_reg_mr;
	ibdev->alloc_fast_reg_page_list = rb_alloc_page_list;
	ibdev->free_fast_reg_page_list = rb_free_page_list;
	gids->ibdev = ibdev;
	spin_lock_init(&gids->lock);

	pd = rb_3_10_device(ibdev)->page_list_pd = ib_alloc_pd(ibdev, 0);
	if (IS_ERR(pd))
		return PTR_ERR(pd);
	err = ib_register_device(ibdev, port_callback);
	if (!err && (err = rb_start_gids(gids)))
		ib_unregister_device(ibdev);
	if (err)
		ib_dealloc_pd(pd);
	return err;
}
#undef ib_register_device
#define ib_register_device rb_3_10_register
#define ib_unregister_device rb_3_10_unregister

#endif
