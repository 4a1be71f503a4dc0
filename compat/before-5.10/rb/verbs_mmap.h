/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_VERBS_MMAP_H
#define RB_RB_VERBS_MMAP_H

/*
 * What a context may map, for a core that does not keep track. An entry is freed when the driver has
 * removed it and its last mapping has ended: any earlier, and one process could reach the memory or
 * the doorbell that another is given next.
 */
#include <linux/module.h>

struct rdma_user_mmap_entry {
	struct list_head list, mappings;
	struct ib_ucontext *ucontext;
	unsigned long start_pgoff;
	size_t npages;
	/* The driver, each lookup and each mapping. */
	unsigned int users;
	bool removed;
};

/*
 * The core's operations for a mapped area, with ours around them. A fork or a split makes more
 * areas. They outlast a device that is taken away, and then have no entry.
 */
struct rb_mapping {
	struct vm_operations_struct ops;
	const struct vm_operations_struct *core;
	struct rdma_user_mmap_entry *entry;
	struct list_head list;
	atomic_t areas;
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
						.npages = DIV_ROUND_UP(size, PAGE_SIZE),
						.users = 1 };
	INIT_LIST_HEAD(&entry->mappings);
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
			entry->users++;
			found = entry;
			break;
		}
	}
	mutex_unlock(&rb_mmap_lock);
	return found;
}

/* Under the lock, so that the context cannot end meanwhile. */
static inline void rb_mmap_release(struct rdma_user_mmap_entry *entry)
{
	struct rb_mapping *mapping;

	list_for_each_entry(mapping, &entry->mappings, list)
		mapping->entry = NULL;
	list_del(&entry->list);
	rb_mmap_free(entry);
}

static inline void rdma_user_mmap_entry_put(struct rdma_user_mmap_entry *entry)
{
	mutex_lock(&rb_mmap_lock);
	if (!--entry->users)
		rb_mmap_release(entry);
	mutex_unlock(&rb_mmap_lock);
}

static inline void rdma_user_mmap_entry_remove(struct rdma_user_mmap_entry *entry)
{
	mutex_lock(&rb_mmap_lock);
	entry->removed = true;
	mutex_unlock(&rb_mmap_lock);
	rdma_user_mmap_entry_put(entry);
}

/* By now the core has taken the pages out of any area that is left. */
static inline void rb_mmap_close(struct ib_ucontext *context)
{
	struct rdma_user_mmap_entry *entry, *next;

	mutex_lock(&rb_mmap_lock);
	list_for_each_entry_safe(entry, next, &rb_mmap_entries, list)
		if (entry->ucontext == context)
			rb_mmap_release(entry);
	mutex_unlock(&rb_mmap_lock);
}

static inline struct rb_mapping *rb_mapping_of(struct vm_area_struct *vma)
{
	return container_of((struct vm_operations_struct *)vma->vm_ops, struct rb_mapping, ops);
}

static inline void rb_mapping_open(struct vm_area_struct *vma)
{
	struct rb_mapping *mapping = rb_mapping_of(vma);

	atomic_inc(&mapping->areas);
	mapping->core->open(vma);
	/* For a new area, the core sets its own again. */
	vma->vm_ops = &mapping->ops;
}

static inline void rb_mapping_close(struct vm_area_struct *vma)
{
	struct rb_mapping *mapping = rb_mapping_of(vma);

	mapping->core->close(vma);
	vma->vm_ops = mapping->core;
	if (!atomic_dec_and_test(&mapping->areas))
		return;
	mutex_lock(&rb_mmap_lock);
	if (mapping->entry) {
		list_del(&mapping->list);
		if (!--mapping->entry->users)
			rb_mmap_release(mapping->entry);
	}
	mutex_unlock(&rb_mmap_lock);
	kfree(mapping);
	module_put(THIS_MODULE);
}

static inline int rb_user_mmap_io(struct ib_ucontext *context, struct vm_area_struct *vma,
				  unsigned long pfn, unsigned long size, pgprot_t prot,
				  struct rdma_user_mmap_entry *entry)
{
	struct rb_mapping *mapping = kzalloc(sizeof(*mapping), GFP_KERNEL);
	int err;

	if (!mapping)
		return -ENOMEM;
	/* The area will call into this module. */
	if (!try_module_get(THIS_MODULE)) {
		kfree(mapping);
		return -ENODEV;
	}
	err = rdma_user_mmap_io(context, vma, pfn, size, prot);
	if (err) {
		module_put(THIS_MODULE);
		kfree(mapping);
		return err;
	}
	mapping->core = vma->vm_ops;
	mapping->ops = *vma->vm_ops;
	mapping->ops.open = rb_mapping_open;
	mapping->ops.close = rb_mapping_close;
	mapping->entry = entry;
	atomic_set(&mapping->areas, 1);
	vma->vm_ops = &mapping->ops;
	mutex_lock(&rb_mmap_lock);
	entry->users++;
	list_add(&mapping->list, &entry->mappings);
	mutex_unlock(&rb_mmap_lock);
	return 0;
}

/* A module that never has an entry has no lock and no list either. */
#define rdma_user_mmap_io(context, vma, pfn, size, prot, entry)            \
	((entry) ? rb_user_mmap_io(context, vma, pfn, size, prot, entry) : \
		   rdma_user_mmap_io(context, vma, pfn, size, prot))

#endif
