/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_UVERBS_IOCTL_H
#define RB_RDMA_UVERBS_IOCTL_H

#include_next <rdma/uverbs_ioctl.h>

#ifndef HAVE_UVERBS_RAW_FD
/* The attribute is declared, so that a caller who sends it is refused and not ignored. */
#define UVERBS_ATTR_RAW_FD(id, ...) UVERBS_ATTR_PTR_IN(id, UVERBS_ATTR_TYPE(s64), __VA_ARGS__)
#define uverbs_get_raw_fd(fd, attrs, id) (*(fd) = -1, -EOPNOTSUPP)
#endif

#ifdef HAVE_UVERBS_FD_DESTROY_VOID
#define RB_DEFINE_FD_DESTROY(f) struct rb_no_thunk
#define rb_fd_destroy(f) f
#else
#define RB_DEFINE_FD_DESTROY(f)                                                 \
	static int rb_##f(struct ib_uobject *uobj, enum rdma_remove_reason why) \
	{                                                                       \
		f(uobj, why);                                                   \
		return 0;                                                       \
	}                                                                       \
	struct rb_no_thunk
#define rb_fd_destroy(f) rb_##f
#endif

#ifdef HAVE_UVERBS_FINALIZE_UOBJ
#define rb_finalize_uobj(attrs, id, kind) uverbs_finalize_uobj_create(attrs, id)
#define rb_after_finalize(attrs, err) (err)
#else
/* When a method fails, this core frees only its own part of the new object. */
#define rb_finalize_uobj(attrs, id, kind)                                       \
	extern const struct uverbs_object_def UVERBS_OBJECT(kind);              \
	const struct uverbs_obj_type *rb_type = UVERBS_OBJECT(kind).type_attrs; \
	struct ib_uobject *rb_made = uverbs_attr_get_uobject(attrs, id)

#define rb_after_finalize(attrs, err)                                                      \
	({                                                                                 \
		int rb_err = (err);                                                        \
                                                                                           \
		if (rb_err && container_of(rb_type, struct uverbs_obj_idr_type, type)      \
				      ->destroy_object(rb_made, RDMA_REMOVE_ABORT, attrs)) \
			pr_warn("an object of a failed method could not be destroyed\n");  \
		rb_err;                                                                    \
	})
#endif

#if !defined(HAVE_UVERBS_FD_RELEASE) && defined(HAVE_IB_DEVICE_OPS)
static inline int uverbs_uobject_fd_release(struct inode *inode, struct file *file)
{
	uverbs_close_fd(file);
	return 0;
}

static inline void rb_uobject_free(struct kref *ref)
{
	kfree_rcu(container_of(ref, struct ib_uobject, ref), rcu);
}

#define uverbs_uobject_get(uobj) kref_get(&(uobj)->ref)
#define uverbs_uobject_put(uobj) kref_put(&(uobj)->ref, rb_uobject_free)
#endif

#ifndef uverbs_get_const_default_unsigned
/* Until 5.12, a constant of 64 bits was refused if its top bit was set, as in a mask of sizes. */
#undef uverbs_get_const_default
#define uverbs_get_const_default(to, attrs, id, fallback)                                        \
	({                                                                                       \
		s64 rb_value, rb_fallback = (fallback);                                          \
		s64 rb_least = sizeof(*(to)) == sizeof(s64) ? S64_MIN : type_min(typeof(*(to))); \
		int rb_err = _uverbs_get_const(&rb_value, attrs, id, rb_least,                   \
					       type_max(typeof(*(to))), &rb_fallback);           \
                                                                                                 \
		*(to) = rb_value;                                                                \
		rb_err;                                                                          \
	})
#endif

#ifndef HAVE_IB_QUERY_UCONTEXT
/* It was exported for that method. */
static inline int rb_copy_to_struct_or_zero(const struct uverbs_attr_bundle *attrs, size_t id,
					    const void *from, size_t size)
{
	const struct uverbs_attr *attr = uverbs_attr_get(attrs, id);

	if (IS_ERR(attr))
		return PTR_ERR(attr);
	if (size < attr->ptr_attr.len &&
	    clear_user(u64_to_user_ptr(attr->ptr_attr.data) + size, attr->ptr_attr.len - size))
		return -EFAULT;
	return uverbs_copy_to(attrs, id, from, size);
}
#define uverbs_copy_to_struct_or_zero rb_copy_to_struct_or_zero
#endif

#include <rb/udata.h>

#endif
