/* SPDX-License-Identifier: GPL-2.0-only */
#include <linux/kernel.h>

#define MANA_MAX_DEPTH 256

struct mana_stats {
	u32 created;
	u32 dropped;
};

struct mana_dev {
	struct mutex lock;
	struct mana_stats stats;
	u32 flags;
	u32 ports;
};

struct mana_queue {
	void *ring;
	u32 depth;
	u32 shift;
	u32 head;
	u32 tail;
};

int mana_map_ring(struct mana_dev *dev, struct mana_queue *queue);
void mana_unmap_ring(struct mana_dev *dev, struct mana_queue *queue);
int mana_arm_queue(struct mana_dev *dev, struct mana_queue *queue);
void mana_ring_doorbell(struct mana_dev *dev, u32 value);
void mana_flush(struct mana_dev *dev);
