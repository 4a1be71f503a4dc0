/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_BITMAP_H
#define RB_LINUX_BITMAP_H

#include_next <linux/bitmap.h>

#ifndef HAVE_BITMAP_WEIGHT_AND
static inline unsigned int bitmap_weight_and(const unsigned long *a, const unsigned long *b,
					     unsigned int bits)
{
	unsigned int bit, weight = 0;

	for_each_set_bit(bit, a, bits) weight += !!test_bit(bit, b);
	return weight;
}
#define bitmap_weight(map, bits) ((unsigned int)bitmap_weight(map, bits))
#endif

#ifndef HAVE_BITMAP_ALLOC
#define bitmap_alloc(bits, gfp) \
	((unsigned long *)kmalloc_array(BITS_TO_LONGS(bits), sizeof(long), gfp))
#define bitmap_zalloc(bits, gfp) bitmap_alloc(bits, (gfp) | __GFP_ZERO)
#define bitmap_free kfree
/* Its one caller passes a single word. */
#undef bitmap_from_arr32
#define bitmap_from_arr32(map, words, bits) \
	((void)(*(map) = *(words) + BUILD_BUG_ON_ZERO((bits) != 32)))
#endif

#ifndef HAVE_BITMAP_ZALLOC_NODE
#define bitmap_zalloc_node(bits, gfp, node) \
	((unsigned long *)kcalloc_node(BITS_TO_LONGS(bits), sizeof(long), gfp, node))
#endif

#endif
