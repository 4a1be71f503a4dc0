/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_TABLE_H
#define RB_RB_VERBS_TABLE_H

/*
 * For a core that allocates no objects: the table as 5.3 has it, which the rest of the adapter then
 * serves as it does on that kernel. rb/verbs_slots.h fills the core's own callbacks, the slots, from it.
 */

#if defined(rb_slots)
/* A folder for older kernels has them. */
#elif defined(HAVE_IB_SLOT_TABLE)
typedef struct ib_device_ops rb_slots_t;
#define rb_slots(ibdev) (&(ibdev)->ops)
#else
typedef struct ib_device rb_slots_t;
#define rb_slots(ibdev) (ibdev)
#endif

#define ib_device_ops rb_device_ops
#define ib_set_device_ops rb_set_device_ops

/* clang-format off */
/* The kernel's slot takes these as they are. */
#define RB_PLAIN_VERBS(X) \
	X(add_gid) X(alloc_hw_stats) X(attach_mcast) X(dealloc_mw) X(del_gid) X(destroy_flow) \
	X(destroy_rwq_ind_table) X(detach_mcast) X(drain_rq) X(drain_sq) X(get_dev_fw_str) \
	X(get_dma_mr) X(get_hw_stats) X(get_link_layer) X(get_netdev) X(map_mr_sg) X(mmap) \
	X(modify_cq) X(modify_device) X(modify_port) X(poll_cq) X(post_recv) X(post_send) \
	X(post_srq_recv) X(process_mad) X(query_ah) X(query_gid) X(query_pkey) \
	X(query_qp) X(query_srq) X(req_notify_cq) X(check_mr_status) X(create_counters) \
	X(destroy_counters) X(read_counters) X(get_vf_config) X(get_vf_stats) X(set_vf_guid) \
	X(set_vf_link_state)

/* These have the slot's type too, and need something done around them. */
#define RB_WRAPPED_VERBS(X) \
	X(alloc_mw) X(create_flow) X(create_qp) X(create_rwq_ind_table) X(create_wq) \
	X(disassociate_ucontext) X(get_port_immutable) X(modify_qp) X(modify_srq) X(modify_wq) \
	X(query_device) X(query_port) X(reg_user_mr) X(rereg_user_mr) X(resize_cq)

/* And these have another. */
#define RB_CHANGED_VERBS(X) \
	X(alloc_mr) X(alloc_pd) X(alloc_ucontext) X(alloc_xrcd) X(create_ah) X(create_cq) \
	X(create_srq) X(dealloc_pd) X(dealloc_ucontext) X(dealloc_xrcd) X(dereg_mr) \
	X(destroy_ah) X(destroy_cq) X(destroy_qp) X(destroy_srq) X(destroy_wq)

#define RB_TABLE_VALUES(X) \
	X(owner) X(driver_id) X(uverbs_abi_ver) X(size_ib_ah) X(size_ib_cq) X(size_ib_pd) \
	X(size_ib_srq) X(size_ib_ucontext)
/* clang-format on */

#ifndef HAVE_IB_NETDEV_PARAMS
struct rdma_netdev_alloc_params {
	size_t sizeof_priv;
	unsigned int txqs, rxqs;
	void *param;
	int (*initialize_rdma_netdev)(struct ib_device *, u8, struct net_device *, void *);
};
#endif

#define RB_AS_IN_DEVICE(member) typeof(((rb_slots_t *)0)->member) member;

struct ib_device_ops {
	struct module *owner;
	enum rdma_driver_id driver_id;
	u32 uverbs_abi_ver;
	size_t size_ib_ah, size_ib_cq, size_ib_pd, size_ib_srq, size_ib_ucontext;

	struct ib_mr *(*alloc_mr)(struct ib_pd *, enum ib_mr_type, u32, struct ib_udata *);
	int (*alloc_pd)(struct ib_pd *, struct ib_udata *);
	int (*alloc_ucontext)(struct ib_ucontext *, struct ib_udata *);
	struct ib_xrcd *(*alloc_xrcd)(struct ib_device *, struct ib_udata *);
	int (*create_ah)(struct ib_ah *, struct rdma_ah_attr *, u32, struct ib_udata *);
	int (*create_cq)(struct ib_cq *, const struct ib_cq_init_attr *, struct ib_udata *);
	int (*create_srq)(struct ib_srq *, struct ib_srq_init_attr *, struct ib_udata *);
	void (*dealloc_pd)(struct ib_pd *, struct ib_udata *);
	void (*dealloc_ucontext)(struct ib_ucontext *);
	int (*dealloc_xrcd)(struct ib_xrcd *, struct ib_udata *);
	int (*dereg_mr)(struct ib_mr *, struct ib_udata *);
	void (*destroy_ah)(struct ib_ah *, u32);
	void (*destroy_cq)(struct ib_cq *, struct ib_udata *);
	int (*destroy_qp)(struct ib_qp *, struct ib_udata *);
	void (*destroy_srq)(struct ib_srq *, struct ib_udata *);
	void (*destroy_wq)(struct ib_wq *, struct ib_udata *);

	int (*rdma_netdev_get_params)(struct ib_device *, u8, enum rdma_netdev_t,
				      struct rdma_netdev_alloc_params *);

	RB_PLAIN_VERBS(RB_AS_IN_DEVICE)
	RB_WRAPPED_VERBS(RB_AS_IN_DEVICE)
};

#define INIT_RDMA_OBJ_SIZE(core, driver, member) .size_##core = sizeof(struct driver)

/* What a newer ib_device holds. It follows the driver's struct, and is freed with it. */
struct rb_ib_device {
#ifndef HAVE_IB_SGID_ATTR
	rb_slots_t slots;
#endif
	struct ib_device_ops ops;
	const struct attribute_group *groups[2];
	spinlock_t netdev_lock;
	struct net_device *netdevs[U8_MAX + 1];
};

#define rb_ib_device(ibdev) ((struct rb_ib_device *)(ibdev)->dev.platform_data)
#define rb_ib_ops(ibdev) (&rb_ib_device(ibdev)->ops)

static inline void *rb_ib_alloc_device(size_t size)
{
	size_t offset = ALIGN(size, __alignof__(struct rb_ib_device));
	struct ib_device *ibdev = ib_alloc_device(offset + sizeof(struct rb_ib_device));

	if (!ibdev)
		return NULL;
	ibdev->dev.platform_data = (void *)ibdev + offset;
	spin_lock_init(&rb_ib_device(ibdev)->netdev_lock);
	return ibdev;
}
#define ib_alloc_device(driver, member)                              \
	((struct driver *)rb_ib_alloc_device(sizeof(struct driver) + \
					     BUILD_BUG_ON_ZERO(offsetof(struct driver, member))))

static inline int ib_device_set_netdev(struct ib_device *ibdev, struct net_device *netdev, u32 port)
{
	struct rb_ib_device *ours = rb_ib_device(ibdev);
	unsigned long flags;

	if (!rdma_is_port_valid(ibdev, port))
		return -EINVAL;
	dev_hold(netdev);
	spin_lock_irqsave(&ours->netdev_lock, flags);
	swap(ours->netdevs[port], netdev);
	spin_unlock_irqrestore(&ours->netdev_lock, flags);
	dev_put(netdev);
	return 0;
}

static inline struct net_device *rb_ib_get_netdev(struct ib_device *ibdev, u8 port)
{
	struct rb_ib_device *ours = rb_ib_device(ibdev);
	struct net_device *netdev;
	unsigned long flags;

	spin_lock_irqsave(&ours->netdev_lock, flags);
	netdev = ours->netdevs[port];
	dev_hold(netdev);
	spin_unlock_irqrestore(&ours->netdev_lock, flags);
	return netdev;
}
#define ib_device_get_netdev rb_ib_get_netdev

static inline void rb_ib_dealloc_device(struct ib_device *ibdev)
{
	unsigned int port;

	for (port = 0; port <= U8_MAX; port++)
		dev_put(rb_ib_device(ibdev)->netdevs[port]);
#ifdef HAVE_IB_SGID_ATTR
	/* EL7 walks this list for each port, even of a device that was never registered. */
	if (!ibdev->port_pkey_list)
		ibdev->phys_port_cnt = 0;
#endif
	ib_dealloc_device(ibdev);
}
#define ib_dealloc_device rb_ib_dealloc_device

/* The udata that a driver gets is always one of these. */
struct rb_udata {
	struct ib_udata udata;
	struct ib_ucontext *context;
};

#define rdma_udata_to_drv_context(from, driver, member)                                     \
	((from) ? container_of(container_of(from, struct rb_udata, udata)->context, driver, \
			       member) :                                                    \
		  NULL)
#define rb_driver_udata(attrs) ((struct ib_udata *)(attrs))

#define rdma_zalloc_drv_obj(ibdev, core) \
	((struct core *)kzalloc(rb_ib_ops(ibdev)->size_##core, GFP_KERNEL))
#define ib_port_immutable_read(ibdev, port) (&(ibdev)->port_immutable[port])
#define rdma_device_to_drv_device(device, driver, member) container_of(device, driver, member.dev)
#define rdma_for_each_port(ibdev, port) \
	for (port = rdma_start_port(ibdev); port <= rdma_end_port(ibdev); port++)

#ifdef HAVE_IB_SLOT_TABLE
#define RB_AH_FLAGS(name) , u32 name
#else
/* The flag would only allow the driver to sleep. */
#define RB_AH_FLAGS(name)
#ifndef rdma_create_ah
#define rdma_create_ah(pd, attr, flags) rdma_create_ah(pd, attr)
#define rdma_destroy_ah(ah, flags) rdma_destroy_ah(ah)
#endif
#endif

#define ibdev_dbg(ibdev, ...) dev_dbg(&(ibdev)->dev, __VA_ARGS__)
#define ibdev_err(ibdev, ...) dev_err(&(ibdev)->dev, __VA_ARGS__)

/* The specification's numbers. */
#define IB_PORT_PHYS_STATE_DISABLED 3
#define IB_PORT_PHYS_STATE_LINK_UP 5

#define rdma_read_gid_l2_fields(attr, vlan, mac)                    \
	({                                                          \
		const struct net_device *rb_netdev = (attr)->ndev;  \
                                                                    \
		if (rb_netdev) {                                    \
			*(vlan) = rdma_vlan_dev_vlan_id(rb_netdev); \
			memcpy(mac, rb_netdev->dev_addr, ETH_ALEN); \
		}                                                   \
		rb_netdev ? 0 : -ENODEV;                            \
	})

#ifndef HAVE_IB_QP_CHECK_NO_LAYER
/* The core does not look at it. */
#define ib_modify_qp_is_ok(from, to, type, mask) \
	ib_modify_qp_is_ok(from, to, type, mask, IB_LINK_LAYER_UNSPECIFIED)
#endif

#ifndef HAVE_IB_USER_MMAP_IO
/* rb/verbs_slots.h finds the mapping again if the device goes. */
static inline int rdma_user_mmap_io(struct ib_ucontext *context, struct vm_area_struct *vma,
				    unsigned long pfn, unsigned long size, pgprot_t prot)
{
	if (!(vma->vm_flags & VM_SHARED) || vma->vm_end - vma->vm_start != size)
		return -EINVAL;
	vma->vm_page_prot = prot;
	return io_remap_pfn_range(vma, vma->vm_start, pfn, size, prot) ? -EAGAIN : 0;
}
#endif

#endif
