/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Access to the firmware's layouts, which come from the kernel source's mlx5_ifc.h.
 * That header spends one byte on each bit, so offsetof() and sizeof() count bits.
 */
#ifndef MLX5_MODEL_IFC_H
#define MLX5_MODEL_IFC_H

#include "qemu/osdep.h"
#include "qemu/bitops.h"
#include "qemu/bswap.h"

typedef uint8_t u8;
#ifndef DECLARE_FLEX_ARRAY
#define DECLARE_FLEX_ARRAY(type, name) type name[0]
#endif
#include <mlx5_ifc.h>

/* Up to 32 bits within one big-endian word, or 64 bits. */
struct field {
	unsigned int offset, width;
};

#define LAYOUT(type) struct mlx5_ifc_##type##_bits
#define FIELD_INIT(type, member)                                                    \
	{                                                                           \
		offsetof(LAYOUT(type), member), sizeof(((LAYOUT(type) *)0)->member) \
	}
#define FIELD_OF(type, member) ((struct field)FIELD_INIT(type, member))

#define SIZE(type) (sizeof(LAYOUT(type)) / 8)
#define AT(type, data, member) ((u8 *)(data) + offsetof(LAYOUT(type), member) / 8)
#define GET(type, data, member) field_get(data, FIELD_OF(type, member))
#define GET64(type, data, member) ldq_be_p(AT(type, data, member))
#define SET(type, data, member, value) field_set(data, FIELD_OF(type, member), value)

static inline uint32_t field_get(const u8 *data, struct field field)
{
	return extract32(ldl_be_p(data + field.offset / 32 * 4),
			 32 - field.offset % 32 - field.width, field.width);
}

static inline void field_set(u8 *data, struct field field, uint64_t value)
{
	u8 *word = data + field.offset / 32 * 4;

	if (field.width == 64)
		stq_be_p(word, value);
	else
		stl_be_p(word, deposit32(ldl_be_p(word), 32 - field.offset % 32 - field.width,
					 field.width, value));
}

static inline void field_copy(u8 *to, const u8 *from, struct field field)
{
	if (field.width > 32)
		memcpy(to + field.offset / 8, from + field.offset / 8, field.width / 8);
	else
		field_set(to, field, field_get(from, field));
}

#endif
