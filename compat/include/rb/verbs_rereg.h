/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_REREG_H
#define RB_RB_VERBS_REREG_H

/*
 * The part of the verbs adapter for a core that cannot take a new MR in place of one that is
 * registered anew. The old one is destroyed but for its memory, which the core goes on using as
 * a handle, and each callback gets the successor.
 */
#include <linux/rwsem.h>
#include <rdma/ib_umem.h>

struct rb_mr_handle {
	struct ib_mr mr;
	struct ib_mr *successor;
};

/*
 * Netlink reads an MR without its user's lock. Replacements share this one, and nobody waits for
 * them, since one may wait for a user's page fault. Meanwhile netlink does without the details.
 */
extern struct rw_semaphore rb_mr_handles;
struct rw_semaphore rb_mr_handles __weak = __RWSEM_INITIALIZER(rb_mr_handles);
extern struct mutex rb_mr_readers;
struct mutex rb_mr_readers __weak = __MUTEX_INITIALIZER(rb_mr_readers);

static inline struct ib_mr *rb_current_mr(struct ib_mr *mr)
{
	return mr->page_size == RB_MR_HANDLE ? ((struct rb_mr_handle *)mr)->successor : mr;
}

/* Either @next becomes what @mr stands for, or it is destroyed. */
static inline int rb_replace_mr(struct ib_mr *mr, struct ib_mr *next,
				int (*destroy)(struct ib_mr *, struct ib_udata *))
{
	struct ib_mr *old = rb_current_mr(mr);
	unsigned int page_size = mr->page_size;
	int err;

	next->device = mr->device;
	next->uobject = mr->uobject;
#ifdef HAVE_IB_DEVICE_OPS
	next->type = IB_MR_TYPE_USER;
#endif
	down_read(&rb_mr_handles);
	mr->page_size = RB_MR_HANDLE;
	err = destroy(old, NULL);
	if (err) {
		mr->page_size = page_size;
		destroy(next, NULL);
	} else {
		((struct rb_mr_handle *)mr)->successor = next;
		mr->lkey = next->lkey;
		mr->rkey = next->rkey;
	}
	up_read(&rb_mr_handles);
	return err;
}

/* The core notes a change in the handle alone. */
static inline int rb_changed_mr(struct ib_mr *mr, int flags, u64 length, u64 iova, struct ib_pd *pd)
{
	if (mr->page_size != RB_MR_HANDLE)
		return 0;
	mr = rb_current_mr(mr);
	if (flags & IB_MR_REREG_PD)
		mr->pd = pd;
	if (flags & IB_MR_REREG_TRANS) {
		mr->iova = iova;
		mr->length = length;
	}
	return 0;
}

/* Both are in one table, in this order. */
#define RB_IS_dereg_mr RB_THUNKED(dereg_mr)
#define RB_THUNK_dereg_mr(name, f, table)                         \
	static typeof(f) *const rb_destroy_mr = f;                \
	static int name(struct ib_mr *mr, struct ib_udata *udata) \
	{                                                         \
		struct ib_mr *now = rb_current_mr(mr);            \
		int err = rb_destroy_mr(now, udata);              \
                                                                  \
		if (!err && now != mr)                            \
			kfree(mr);                                \
		return err;                                       \
	}

#define RB_IS_rereg_user_mr RB_THUNKED(rereg_user_mr)
#define RB_THUNK_rereg_user_mr(name, f, table)                                                    \
	static int name(struct ib_mr *mr, int flags, u64 start, u64 length, u64 iova, int access, \
			struct ib_pd *pd, struct ib_udata *udata)                                 \
	{                                                                                         \
		struct ib_mr *next =                                                              \
			f(rb_current_mr(mr), flags, start, length, iova, access, pd, udata);      \
                                                                                                  \
		if (IS_ERR_OR_NULL(next))                                                         \
			return PTR_ERR(next) ?: rb_changed_mr(mr, flags, length, iova, pd);       \
		next->pd = flags & IB_MR_REREG_PD ? pd : mr->pd;                                  \
		return rb_replace_mr(mr, next, rb_destroy_mr);                                    \
	}

#ifdef HAVE_IB_FILL_RES_RAW
static inline int rb_fill_mr(int (*fill)(struct sk_buff *, struct ib_mr *), struct sk_buff *message,
			     struct ib_mr *mr)
{
	int err = 0;

	mutex_lock(&rb_mr_readers);
	if (down_write_trylock(&rb_mr_handles)) {
		err = fill(message, rb_current_mr(mr));
		up_write(&rb_mr_handles);
	}
	mutex_unlock(&rb_mr_readers);
	return err;
}

#define RB_THUNK_FILL_MR(name, f, table)                           \
	static int name(struct sk_buff *message, struct ib_mr *mr) \
	{                                                          \
		return rb_fill_mr(f, message, mr);                 \
	}

#define RB_IS_fill_res_mr_entry RB_THUNKED(fill_res_mr_entry)
#define RB_IS_fill_res_mr_entry_raw RB_THUNKED(fill_res_mr_entry_raw)
#define RB_IS_fill_stat_mr_entry RB_THUNKED(fill_stat_mr_entry)
#define RB_THUNK_fill_res_mr_entry RB_THUNK_FILL_MR
#define RB_THUNK_fill_res_mr_entry_raw RB_THUNK_FILL_MR
#define RB_THUNK_fill_stat_mr_entry RB_THUNK_FILL_MR
#endif

#endif
