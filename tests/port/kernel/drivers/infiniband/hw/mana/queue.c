// SPDX-License-Identifier: GPL-2.0-only
#include <net/mana/mana.h>

static void mana_count(struct mana_dev *dev, u32 step)
{
	dev->stats.created += step;
}

int mana_create_queue(struct mana_dev *dev, struct mana_queue *queue, u32 depth)
{
	u32 size = depth * 64;
	int err;

	queue->ring = kzalloc(size, GFP_KERNEL);
	if (!queue->ring)
		return -ENOMEM;

	err = mana_map_ring(dev, queue);
	if (err)
		goto free_ring;

	/* The device counts in pages. */
	queue->depth = depth;
	queue->shift = size >> PAGE_SHIFT;
	queue->head = 0;
	mana_count(dev, 1);

	err = mana_arm_queue(dev, queue);
	if (err)
		goto free_ring;

	return 0;

free_ring:
	kfree(queue->ring);
	return err;
}

void mana_reset_tx(struct mana_dev *dev, struct mana_queue *queue)
{
	mutex_lock(&dev->lock);
	if (dev->ports > 1) {
		queue->head = 0;
		mana_ring_doorbell(dev, queue->depth);
		queue->tail = 0;
	}
	dev->stats.dropped = 0;
	mutex_unlock(&dev->lock);
}

void mana_reset_rx(struct mana_dev *dev, struct mana_queue *queue)
{
	mutex_lock(&dev->lock);
	if (dev->ports > 1) {
		queue->head = 0;
		mana_ring_doorbell(dev, queue->depth);
		queue->tail = 0;
	}
	dev->stats.dropped = 0;
	mutex_unlock(&dev->lock);
}
