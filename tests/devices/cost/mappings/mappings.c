// SPDX-License-Identifier: GPL-2.0-only
/* Counts the calls that map memory for DMA, in a guest with one processor. */
#include <linux/kprobes.h>
#include <linux/module.h>

static unsigned long count;
module_param(count, ulong, 0444);

static int count_call(struct kprobe *probe, struct pt_regs *registers)
{
	count++;
	return 0;
}

static struct kprobe probes[] = {
	{ .symbol_name = "dma_map_page_attrs", .pre_handler = count_call },
	{ .symbol_name = "dma_map_sg_attrs", .pre_handler = count_call },
	/* Before 5.15 this one is inline, and calls the one above. */
	{ .symbol_name = "dma_map_sgtable", .pre_handler = count_call },
};
static size_t registered;

static void mappings_stop(void)
{
	while (registered)
		unregister_kprobe(&probes[--registered]);
}

static int mappings_start(void)
{
	while (registered < ARRAY_SIZE(probes) && !register_kprobe(&probes[registered]))
		registered++;
	if (registered >= ARRAY_SIZE(probes) - 1)
		return 0;
	mappings_stop();
	return -ENOENT;
}

module_init(mappings_start);
module_exit(mappings_stop);
MODULE_DESCRIPTION("Counts DMA mappings");
MODULE_LICENSE("GPL");
