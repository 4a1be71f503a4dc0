/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_RB_WORK_REQUESTS_H
#define RB_BEFORE_4_4_RB_WORK_REQUESTS_H

/* 4.4's kinds of work request, each laid over its part of this core's union. So nothing is converted. */
#define RB_WORK_REQUEST(kind, members...)                                     \
	struct ib_##kind##_wr {                                               \
		union {                                                       \
			struct ib_send_wr wr;                                 \
			struct {                                              \
				char common[offsetof(struct ib_send_wr, wr)]; \
				members;                                      \
			};                                                    \
		};                                                            \
	}

/* clang-format off */
RB_WORK_REQUEST(rdma, u64 remote_addr; u32 rkey);
RB_WORK_REQUEST(atomic, u64 remote_addr, compare_add, swap, compare_add_mask, swap_mask; u32 rkey);
RB_WORK_REQUEST(ud, struct ib_ah *ah; void *header; int hlen, mss; u32 remote_qpn, remote_qkey;
		u16 pkey_index; u8 port_num);
/* clang-format on */

#define RB_ENDS_ALIKE(kind, last)                                         \
	_Static_assert(offsetof(struct ib_##kind##_wr, last) ==           \
			       offsetof(struct ib_send_wr, wr.kind.last), \
		       #kind)

RB_ENDS_ALIKE(rdma, rkey);
RB_ENDS_ALIKE(atomic, rkey);
RB_ENDS_ALIKE(ud, port_num);

/*
 * Fast registration. Here a request names a list of pages, and 4.4's an MR that holds them. So a list
 * has an MR of the driver's, which serves only for that; the key in the request decides which is registered.
 */
#define IB_WR_REG_MR IB_WR_FAST_REG_MR
#define IB_WC_REG_MR IB_WC_FAST_REG_MR

enum ib_mr_type {
	IB_MR_TYPE_MEM_REG,
	IB_MR_TYPE_SIGNATURE,
	IB_MR_TYPE_SG_GAPS,
};

struct rb_page_list {
	struct ib_fast_reg_page_list core;
	struct ib_mr *holder;
	u64 pages[];
};

struct ib_reg_wr {
	struct ib_mr *mr;
	u64 iova;
	u32 length, page_size, key;
	int access;
};

#define rb_page_list(request) \
	container_of((request)->wr.fast_reg.page_list, struct rb_page_list, core)
#define reg_wr(request)                                                                 \
	(&(const struct ib_reg_wr){                                                     \
		rb_page_list(request)->holder, (request)->wr.fast_reg.iova_start,       \
		(request)->wr.fast_reg.length, 1U << (request)->wr.fast_reg.page_shift, \
		(request)->wr.fast_reg.rkey, (request)->wr.fast_reg.access_flags })
#define rb_registered(request, mr, member) ((request)->member)
#define RB_MEMBER_page_size RB_NOWHERE(unsigned int)

/* rb/slots.h passes the addresses of the pages where a scatterlist is expected. */
static inline int rb_set_pages(struct ib_mr *mr, const u64 *pages, int count,
			       int (*set_page)(struct ib_mr *, u64))
{
	int done = 0;

	while (done < count && !set_page(mr, pages[done]))
		done++;
	return done;
}
#define ib_sg_to_pages(mr, list, count, offset, set_page) \
	rb_set_pages(mr, (const u64 *)(list), count, set_page)

#endif
