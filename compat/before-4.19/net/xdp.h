/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_NET_XDP_H
#define RB_BEFORE_4_19_NET_XDP_H

#include_next <net/xdp.h>

/* XDP as 4.19 has it, less redirection. A program sees only the first members of the buffer. */
#include <linux/bpf.h>
#include <linux/filter.h>
#include <linux/netdevice.h>

enum xdp_mem_type {
	MEM_TYPE_PAGE_SHARED,
	MEM_TYPE_PAGE_POOL,
	MEM_TYPE_ZERO_COPY,
};

struct xdp_rxq_info {
	struct net_device *dev;
	struct {
		enum xdp_mem_type type;
	} mem;
};

static inline int xdp_rxq_info_reg(struct xdp_rxq_info *rxq, struct net_device *dev, u32 index)
{
	rxq->dev = dev;
	return 0;
}

#define xdp_rxq_info_reg_mem_model(rxq, type, pool) 0
#define xdp_rxq_info_is_reg(rxq) false
#define xdp_rxq_info_unused(rxq) ((void)(rxq))
#define xdp_rxq_info_unreg(rxq) ((void)(rxq))

struct rb_xdp_buff {
	void *data, *data_end, *data_hard_start, *data_meta;
	unsigned long handle;
	struct xdp_rxq_info *rxq;
};

static inline u32 rb_bpf_prog_run_xdp(const struct bpf_prog *prog, struct rb_xdp_buff *xdp)
{
	u32 action;

	BUILD_BUG_ON(sizeof(struct xdp_buff) > offsetof(struct rb_xdp_buff, data_meta));
	rcu_read_lock();
	action = bpf_prog_run_xdp(prog, (struct xdp_buff *)xdp);
	rcu_read_unlock();
	return action;
}
#define bpf_prog_run_xdp rb_bpf_prog_run_xdp
#define xdp_buff rb_xdp_buff

/* No frame is ever redirected. mlx5 makes one of a buffer that it sends back, with a reference to its page. */
struct xdp_frame {
	void *data;
	u16 len;
};

static inline struct xdp_frame *convert_to_xdp_frame(struct xdp_buff *xdp)
{
	/* A program may use all of the headroom, so it goes into the room that an skb would need. */
	struct xdp_frame *frame = xdp->data_hard_start + xdp->handle - sizeof(*frame);

	if (xdp->data_end > (void *)frame)
		return NULL;
	*frame = (struct xdp_frame){ xdp->data, xdp->data_end - xdp->data };
	return frame;
}

#define xdp_return_frame(frame) put_page(virt_to_head_page((frame)->data))
#define xdp_do_redirect(dev, xdp, prog) (-EOPNOTSUPP)
#define xdp_do_flush_map() ((void)0)

#endif
