/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_EARLY_H
#define RB_RB_VERBS_EARLY_H

/* The part of the verbs adapter for a core from before 5.10. */

#ifndef HAVE_IB_DESTROY_MAY_FAIL
/* The core frees the object whatever happens, as it does for the in-box drivers. */
#define RB_THUNK_VOID(name, f, object_type, last_type)               \
	static void name(struct object_type *object, last_type last) \
	{                                                            \
		f(object, last);                                     \
	}

#define RB_IS_dealloc_pd RB_THUNKED(dealloc_pd)
#define RB_IS_destroy_ah RB_THUNKED(destroy_ah)
#define RB_IS_destroy_cq RB_THUNKED(destroy_cq)
#define RB_IS_destroy_srq RB_THUNKED(destroy_srq)
#define RB_IS_destroy_wq RB_THUNKED(destroy_wq)
#define RB_THUNK_dealloc_pd(name, f, table) RB_THUNK_VOID(name, f, ib_pd, struct ib_udata *)
#define RB_THUNK_destroy_ah(name, f, table) RB_THUNK_VOID(name, f, ib_ah, u32)
#define RB_THUNK_destroy_cq(name, f, table) RB_THUNK_VOID(name, f, ib_cq, struct ib_udata *)
#define RB_THUNK_destroy_srq(name, f, table) RB_THUNK_VOID(name, f, ib_srq, struct ib_udata *)
#define RB_THUNK_destroy_wq(name, f, table) RB_THUNK_VOID(name, f, ib_wq, struct ib_udata *)
#endif

#ifndef HAVE_IB_AH_INIT_ATTR
#define RB_IS_create_ah RB_THUNKED(create_ah)
#define RB_THUNK_create_ah(name, f, table)                                       \
	static int name(struct ib_ah *ah, struct rdma_ah_attr *attr, u32 flags,  \
			struct ib_udata *udata)                                  \
	{                                                                        \
		return f(ah, &(struct rdma_ah_init_attr){ attr, flags }, udata); \
	}
#endif

#ifndef HAVE_IB_ALLOC_MR_NO_UDATA
#define RB_IS_alloc_mr RB_THUNKED(alloc_mr)
#define RB_THUNK_alloc_mr(name, f, table)                                            \
	static struct ib_mr *name(struct ib_pd *pd, enum ib_mr_type type, u32 count, \
				  struct ib_udata *udata)                            \
	{                                                                            \
		return f(pd, type, count);                                           \
	}
#endif

#ifndef HAVE_IB_PROCESS_MAD_NO_SIZE
#undef RB_THUNK_process_mad
#define RB_THUNK_process_mad(name, f, table)                                                   \
	static int name(struct ib_device *dev, int flags, u8 port, const struct ib_wc *wc,     \
			const struct ib_grh *grh, const struct ib_mad_hdr *in, size_t in_size, \
			struct ib_mad_hdr *out, size_t *out_size, u16 *pkey)                   \
	{                                                                                      \
		if (WARN_ON_ONCE(in_size != sizeof(struct ib_mad) || *out_size != in_size))    \
			return IB_MAD_RESULT_FAILURE;                                          \
		return f(dev, flags, port, wc, grh, (const void *)in, (void *)out, out_size,   \
			 pkey);                                                                \
	}
#endif

#ifndef HAVE_IB_GET_VF_GUID
#undef RB_IS_get_vf_guid
#define RB_IS_get_vf_guid RB_ABSENT
#endif

#ifndef HAVE_IB_QUERY_UCONTEXT
#define RB_IS_query_ucontext RB_ABSENT
#endif

#ifndef HAVE_IB_FILL_RES_RAW
#define RB_IS_fill_res_cq_entry_raw RB_ABSENT
#define RB_IS_fill_res_mr_entry RB_ABSENT
#define RB_IS_fill_res_mr_entry_raw RB_ABSENT
#define RB_IS_fill_res_qp_entry_raw RB_ABSENT
#define RB_IS_fill_stat_mr_entry RB_ABSENT
#endif

#ifndef HAVE_IB_MMAP_ENTRY
#define RB_IS_mmap_free RB_KEPT
#define RB_THUNK_mmap_free(name, f, table)                             \
	void (*const rb_mmap_free)(struct rdma_user_mmap_entry *) = f; \
	DEFINE_MUTEX(rb_mmap_lock);                                    \
	LIST_HEAD(rb_mmap_entries);                                    \
	static const bool rb_has_mmap_entries = true;

#define RB_IS_dealloc_ucontext RB_THUNKED(dealloc_ucontext)
#define RB_THUNK_dealloc_ucontext(name, f, table)     \
	static const bool rb_has_mmap_entries;        \
	static void name(struct ib_ucontext *context) \
	{                                             \
		if (rb_has_mmap_entries)              \
			rb_mmap_close(context);       \
		f(context);                           \
	}
#endif

#endif
