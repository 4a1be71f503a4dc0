/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_MMAP_H
#define RB_RB_VERBS_MMAP_H

/*
 * What a context may map, for a core that does not keep track. It cannot tell us when a mapping
 * ends either. So an entry that was ever mapped is freed only with its context, when no mapping is
 * left: any earlier, and one process could reach the doorbell that another is given next.
 */
struct rdma_user_mmap_entry {
	struct list_head list;
	struct ib_ucontext *ucontext;
	unsigned long start_pgoff;
	size_t npages;
	bool mapped, removed;
};

/* One of each for a module, defined beside its table of callbacks. */
extern void (*const rb_mmap_free)(struct rdma_user_mmap_entry *);
extern struct mutex rb_mmap_lock;
extern struct list_head rb_mmap_entries;

/* The list is in the order of offsets, so the first gap that is wide enough comes in one pass. */
static inline int rdma_user_mmap_entry_insert_range(struct ib_ucontext *context,
						    struct rdma_user_mmap_entry *entry, size_t size,
						    u32 first, u32 last)
{
	struct rdma_user_mmap_entry *next;
	int err = -ENOMEM;

	*entry = (struct rdma_user_mmap_entry){ .ucontext = context,
						.start_pgoff = first,
						.npages = DIV_ROUND_UP(size, PAGE_SIZE) };
	mutex_lock(&rb_mmap_lock);
	list_for_each_entry(next, &rb_mmap_entries, list) {
		if (next->start_pgoff >= entry->start_pgoff + entry->npages)
			break;
		if (next->ucontext == context)
			entry->start_pgoff =
				max(entry->start_pgoff, next->start_pgoff + next->npages);
	}
	if (entry->start_pgoff + entry->npages <= last) {
		list_for_each_entry(next, &rb_mmap_entries, list)
			if (next->start_pgoff > entry->start_pgoff)
				break;
		list_add_tail(&entry->list, &next->list);
		err = 0;
	}
	mutex_unlock(&rb_mmap_lock);
	return err;
}

static inline struct rdma_user_mmap_entry *
rdma_user_mmap_entry_get_pgoff(struct ib_ucontext *context, unsigned long pgoff)
{
	struct rdma_user_mmap_entry *entry, *found = NULL;

	mutex_lock(&rb_mmap_lock);
	list_for_each_entry(entry, &rb_mmap_entries, list) {
		if (entry->ucontext == context && entry->start_pgoff == pgoff && !entry->removed) {
			entry->mapped = true;
			found = entry;
			break;
		}
	}
	mutex_unlock(&rb_mmap_lock);
	return found;
}

#define rdma_user_mmap_entry_put(entry) ((void)(entry))

static inline void rdma_user_mmap_entry_remove(struct rdma_user_mmap_entry *entry)
{
	bool now;

	mutex_lock(&rb_mmap_lock);
	entry->removed = true;
	now = !entry->mapped;
	if (now)
		list_del(&entry->list);
	mutex_unlock(&rb_mmap_lock);
	if (now)
		rb_mmap_free(entry);
}

static inline void rb_mmap_close(struct ib_ucontext *context)
{
	struct rdma_user_mmap_entry *entry, *next;
	LIST_HEAD(ended);

	mutex_lock(&rb_mmap_lock);
	list_for_each_entry_safe(entry, next, &rb_mmap_entries, list)
		if (entry->ucontext == context)
			list_move(&entry->list, &ended);
	mutex_unlock(&rb_mmap_lock);
	list_for_each_entry_safe(entry, next, &ended, list)
		rb_mmap_free(entry);
}

#define rdma_user_mmap_io(context, vma, pfn, size, prot, entry) \
	rdma_user_mmap_io(context, vma, pfn, size, prot)

#endif
