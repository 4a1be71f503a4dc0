// SPDX-License-Identifier: GPL-2.0-only
#include <linux/xarray.h>

#include "check.h"

static long things[64];

static void check_entries(void)
{
	static DEFINE_XARRAY(xa);

	HOLDS(xa_empty(&xa));
	EQUAL(xa_insert_irq(&xa, 7, &things[0], GFP_KERNEL), 0);
	EQUAL(xa_insert_irq(&xa, 7, &things[1], GFP_KERNEL), -EBUSY);
	HOLDS(xa_cmpxchg(&xa, 7, &things[1], NULL, 0) == &things[0]);
	HOLDS(xa_cmpxchg(&xa, 7, &things[0], &things[2], GFP_KERNEL) == &things[0]);
	HOLDS(xa_load(&xa, 7) == &things[2]);
	HOLDS(!xa_store(&xa, ULONG_MAX, xa_mk_value(0), GFP_ATOMIC));
	HOLDS(xa_store(&xa, ULONG_MAX, xa_mk_value(UINT_MAX), GFP_KERNEL));
	EQUAL(xa_to_value(xa_erase(&xa, ULONG_MAX)), UINT_MAX);
	EQUAL(xa_to_value(xa_load(&xa, ULONG_MAX)), 0);
	HOLDS(!xa_empty(&xa));
	xa_destroy(&xa);
	HOLDS(xa_empty(&xa));
}

static void check_cycle(void)
{
	const struct xa_limit limit = { .min = 1, .max = 3 };
	struct xarray xa;
	u32 id, next = 0, i;

	xa_init_flags(&xa, XA_FLAGS_ALLOC);
	for (i = 1; i <= 3; i++) {
		EQUAL(xa_alloc_cyclic(&xa, &id, &things[i], limit, &next, GFP_KERNEL), 0);
		EQUAL(id, i);
		/* A free index is not taken again before the others. */
		if (i == 2)
			xa_erase(&xa, 2);
	}
	HOLDS(xa_alloc_cyclic(&xa, &id, things, limit, &next, GFP_KERNEL) >= 0);
	EQUAL(id, 2);
	EQUAL(xa_alloc_cyclic(&xa, &id, things, limit, &next, GFP_KERNEL), -EBUSY);
	xa_destroy(&xa);
}

static void check_marks(void)
{
	unsigned long index, sum = 0;
	struct xarray xa;
	void *entry;
	u32 id, i;

	xa_init_flags(&xa, XA_FLAGS_ALLOC);
	for (i = 0; i < 3; i++)
		HOLDS(!xa_alloc(&xa, &id, &things[i], XA_LIMIT(0, 2), GFP_KERNEL) && id == i);
	EQUAL(xa_alloc(&xa, &id, things, XA_LIMIT(0, 2), GFP_KERNEL), -EBUSY);
	EQUAL(xa_insert(&xa, 0xfffe, things, GFP_KERNEL), 0);
	xa_set_mark(&xa, 2, XA_MARK_1);
	xa_set_mark(&xa, 0xfffe, XA_MARK_1);
	xa_set_mark(&xa, 1, XA_MARK_2);
	xa_set_mark(&xa, 9, XA_MARK_1);
	HOLDS(xa_get_mark(&xa, 2, XA_MARK_1) && !xa_get_mark(&xa, 2, XA_MARK_2));
	xa_for_each_marked(&xa, index, entry, XA_MARK_1) sum += index;
	EQUAL(sum, 2 + 0xfffe);
	xa_destroy(&xa);
}

static void check_reserved(void)
{
	static DEFINE_XARRAY(xa);
	unsigned long index = 0;

	HOLDS(!xa_store(&xa, 5, things, GFP_KERNEL));
	HOLDS(xa_cmpxchg(&xa, 5, things, XA_ZERO_ENTRY, 0) == things);
	HOLDS(!xa_load(&xa, 5) && !xa_find(&xa, &index, ULONG_MAX, XA_PRESENT));
	EQUAL(xa_insert(&xa, 5, things, GFP_KERNEL), -EBUSY);
	HOLDS(!xa_cmpxchg(&xa, 5, XA_ZERO_ENTRY, things, 0));
	HOLDS(xa_erase(&xa, 5) == things);
	HOLDS(xa_is_value(xa_mk_value(0)) && !xa_is_value(things));
	HOLDS(xa_empty(&xa));
}

/* Seeded changes to an array and to a plain copy, whose indexes lie far apart and include 0. */
static void check_against_copy(void)
{
	void *copy[ARRAY_SIZE(things)] = {}, *entry;
	unsigned long index, found = 0, expected = 0;
	u32 random = 1, wrong = 0, i;
	struct xarray xa;

	xa_init(&xa);
	for (i = 0; i < 2000; i++) {
		random = random * 1664525 + 1013904223;
		index = random >> 26;
		entry = random & 1 << 20 ? &things[random >> 8 & 63] : NULL;
		wrong += xa_store(&xa, index * index << 20, entry, GFP_KERNEL) != copy[index];
		copy[index] = entry;
	}
	for (i = 0; i < ARRAY_SIZE(copy); i++)
		expected += !!copy[i];
	xa_for_each(&xa, index, entry)
	{
		wrong += entry != copy[int_sqrt(index >> 20)];
		found++;
	}
	EQUAL(wrong, 0);
	HOLDS(expected);
	EQUAL(found, expected);
	xa_destroy(&xa);
}

void check_xarray(void)
{
	check_entries();
	check_cycle();
	check_marks();
	check_reserved();
	check_against_copy();
}
