// SPDX-License-Identifier: GPL-2.0-only
/* Numbers, bitmaps, memory and deferred work. */
#include <linux/bitmap.h>
#include <linux/cpu.h>
#include <linux/cpumask.h>
#include <linux/idr.h>
#include <linux/interrupt.h>
#include <linux/ktime.h>
#include <linux/mm.h>
#include <linux/ptp_clock_kernel.h>
#include <linux/random.h>
#include <linux/scatterlist.h>
#include <linux/sysfs.h>
#include <linux/topology.h>
#include <linux/vmalloc.h>

#include "check.h"

static void check_numbers(void)
{
	unsigned int five = 5, seen = 0, i;
	u64 before = ktime_get_boottime_ns();

	EQUAL(min(five++, 7), 5);
	EQUAL(max(five, 3), 6);
	EQUAL(min(min(five, 9), max(five, 2)), 6);
	EQUAL(int_pow(3, 4), 81);
	EQUAL(BITS_TO_BYTES(9), 2);
	EQUAL(adjust_by_scaled_ppm(4000000000U, 3 << 15), 4000006000U);
	EQUAL(adjust_by_scaled_ppm(1000000, -(100 << 16)), 999900);
	EQUAL(scaled_ppm_to_ppb(3 << 15), 1500);
	EQUAL(scaled_ppm_to_ppb(-(100 << 16)), -100000);
	/* A fair source fails this once in 2^59 times. */
	for (i = 0; i < 64; i++)
		seen |= get_random_u32();
	EQUAL(seen, UINT_MAX);
	HOLDS(before && ktime_get_boottime_ns() >= before);
}

static void check_bitmaps(void)
{
	unsigned long *a = bitmap_zalloc(130, GFP_KERNEL), *b = bitmap_alloc(130, GFP_KERNEL);
	const struct cpumask *mask;
	unsigned int cpu, others = 0, weight = 0;

	if (HOLDS(a && b)) {
		EQUAL(bitmap_weight(a, 130), 0);
		bitmap_set(a, 60, 70);
		bitmap_zero(b, 130);
		bitmap_set(b, 0, 65);
		EQUAL(bitmap_weight_and(a, b, 130), 5);
	}
	bitmap_free(a);
	bitmap_free(b);

	cpus_read_lock();
	EQUAL(cpumask_weight_andnot(cpu_online_mask, cpumask_of(0)), num_online_cpus() - 1);
	for_each_cpu_andnot(cpu, cpu_online_mask, cpumask_of(0))
		others |= BIT(cpu);
	EQUAL(others, BIT(num_online_cpus()) - 2);
	rcu_read_lock();
	for_each_numa_hop_mask(mask, 0)
		weight = cpumask_weight(mask);
	rcu_read_unlock();
	/* Without NUMA, the kernel's own loop has no round. */
	if (IS_ENABLED(CONFIG_NUMA))
		EQUAL(weight, num_online_cpus());
	cpus_read_unlock();
}

static void check_ida(void)
{
	static DEFINE_IDA(ida);

	EQUAL(ida_alloc(&ida, GFP_KERNEL), 0);
	EQUAL(ida_alloc(&ida, GFP_KERNEL), 1);
	ida_free(&ida, 0);
	EQUAL(ida_alloc(&ida, GFP_KERNEL), 0);
	EQUAL(ida_alloc_range(&ida, 7, 7, GFP_KERNEL), 7);
	EQUAL(ida_alloc_range(&ida, 7, 7, GFP_KERNEL), -ENOSPC);
	EQUAL(ida_alloc_max(&ida, 1, GFP_KERNEL), -ENOSPC);
	EQUAL(ida_alloc_max(&ida, UINT_MAX, GFP_KERNEL), 2);
	ida_destroy(&ida);
}

static void check_idr(void)
{
	static long things[2];
	unsigned long next = 6, last;
	u32 ids[] = { 5, 1 << 24 };
	struct idr idr;
	long *entry;
	int count = 0;

	idr_init(&idr);
	EQUAL(idr_alloc_u32(&idr, &things[0], &ids[0], ids[0], GFP_KERNEL), 0);
	EQUAL(idr_alloc_u32(&idr, &things[1], &ids[0], ids[0], GFP_KERNEL), -ENOSPC);
	EQUAL(idr_alloc_u32(&idr, &things[1], &ids[1], ids[1], GFP_KERNEL), 0);
	idr_for_each_entry_continue_ul(&idr, entry, last, next) count +=
		entry == &things[1] ? 1 : 10;
	EQUAL(count, 1);
	HOLDS(!entry);
	HOLDS(idr_remove(&idr, 5) == &things[0]);
	HOLDS(!idr_remove(&idr, 5));
	idr_destroy(&idr);
}

static void check_list(void)
{
	static const int order[] = { 0, 3, 1, 2 };
	struct list_head items[ARRAY_SIZE(order)], *at;
	LIST_HEAD(head);
	int i;

	for (i = 0; i < ARRAY_SIZE(items); i++)
		list_add_tail(&items[i], &head);
	list_bulk_move_tail(&head, &items[1], &items[2]);
	for (i = 0, at = head.next; i < ARRAY_SIZE(order); i++, at = at->next)
		EQUAL(at - items, order[i]);
	/* The run is at the end already. */
	list_bulk_move_tail(&head, &items[1], &items[2]);
	HOLDS(head.prev == &items[2] && items[3].next == &items[1]);
	HOLDS(list_is_first(&items[0], &head) && !list_is_first(&items[3], &head));
}

static void check_text(void)
{
	char text[4] = "xyz";

	strscpy_pad(text, "a", sizeof(text));
	EQUAL(memcmp(text, "a\0\0", sizeof(text)), 0);
}

static void check_memory(void)
{
	struct page *page = alloc_page(GFP_KERNEL);
	struct scatterlist list[3], *sg;
	struct sg_table table = { list, 2, 3 };
	char *text;
	int i, count = 0;

	HOLDS(GFP_KERNEL & __GFP_DIRECT_RECLAIM);
	HOLDS(!(GFP_ATOMIC & __GFP_DIRECT_RECLAIM));
	sg_init_table(list, ARRAY_SIZE(list));
	for_each_sgtable_dma_sg((&table), sg, i) count++;
	EQUAL(count, 2);

	if (!HOLDS(page))
		return;
	text = page_to_virt(page);
	HOLDS(virt_to_page(text) == page);
	EQUAL(sysfs_emit(text, "%d", 123), 3);
	EQUAL(sysfs_emit_at(text, 3, "%s", "ab"), 2);
	EQUAL(strcmp(text, "123ab"), 0);
	EQUAL(sysfs_emit_at(text, PAGE_SIZE - 3, "too long"), 2);
	__free_page(page);
}

struct job {
	int runs;
	struct tasklet_struct tasklet;
};

static void run_job(struct tasklet_struct *tasklet)
{
	struct job *job = from_tasklet(job, tasklet, tasklet);

	job->runs++;
}

static void check_tasklet(void)
{
	static struct job job;

	tasklet_setup(&job.tasklet, run_job);
	tasklet_schedule(&job.tasklet);
	tasklet_kill(&job.tasklet);
	EQUAL(job.runs, 1);
}

void check_library(void)
{
	check_numbers();
	check_bitmaps();
	check_ida();
	check_idr();
	check_list();
	check_text();
	check_memory();
	check_tasklet();
}
