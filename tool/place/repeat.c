// SPDX-License-Identifier: GPL-2.0-only
/* A tree may have mended the fault with the same statements in another place. */
#include "place/repeat.h"

#include "c/likeness.h"
#include "place/align.h"

#define NEARBY 8 /* parts on each side */
#define RUN_MIN 5 /* telling statements */

static bool is_foreign(const struct cut *cut, const struct region *region, int part)
{
	for_each_piece(region, OLD, piece)
		if (piece->at == part && piece->likeness >= 90)
			return false;
	return !cut_has_key(cut, OLD, region_part(region, part)->key);
}

static bool is_added(const struct region *region, const struct edit *edit, const struct unit *unit,
		     int shift)
{
	for_each_changed(region, edit, NEW, piece)
		if (piece->unit.key == unit->key && piece->unit.indent + shift == unit->indent)
			return true;
	return false;
}

/* The part of the third neighbour that the tree has on one side, or the given one. */
static int third_neighbour(const struct region *region, int piece, int step, int part)
{
	piece = align_nearest(region, OLD, piece, step);
	for (int seen = 0; piece >= 0 && seen < 3; seen++) {
		part = piece_at(region, OLD, piece)->at;
		piece = align_nearest(region, OLD, piece + step, step);
	}
	return part;
}

bool repeats_nearby(const struct cut *cut, const struct region *region, const struct edit *edit,
		    struct gap gap)
{
	int low = third_neighbour(region, edit->first[OLD] - 1, -1, gap.first) - 1;
	int high = third_neighbour(region, edit->end[OLD], 1, gap.end - 1) + 2;
	int first, end, there = 0, added = 0;

	item_parts(region->code, region->item, &first, &end);
	first = MAX(first, MAX(low, gap.first - NEARBY));
	end = MIN(end, MIN(high, gap.end + NEARBY));
	for (int part = first; part < end; part++) {
		const struct unit *unit = region_part(region, part);

		there += unit->tokens && unit->telling && !unit_is_jump(region->code, unit) &&
			 is_added(region, edit, unit, gap.shift) && is_foreign(cut, region, part);
	}
	for_each_changed(region, edit, NEW, piece)
		added += piece->unit.tokens && piece->unit.telling;
	return there && 2 * there >= added;
}

bool repeats_run(const struct region *region, const struct edit *edit)
{
	int first, end;

	item_parts(region->code, region->item, &first, &end);
	for (; region->item && edit->first[OLD] == edit->end[OLD] && first < end; first++) {
		int part = first, telling = 0;

		for_each_changed(region, edit, NEW, piece) {
			if (part == end || region_part(region, part++)->key != piece->unit.key) {
				telling = 0;
				break;
			}
			telling += piece->unit.tokens && piece->unit.telling;
		}
		if (telling >= RUN_MIN)
			return true;
	}
	return false;
}

/* Looks along statements that always run together. */
static bool block_has(const struct cut *cut, const struct region *region, const struct piece *piece,
		      int part, int step)
{
	for (int seen = 0; seen < NEARBY && part >= 0 && part < region->code->parts.len;
	     part += step, seen++) {
		const struct unit *unit = region_part(region, part);

		if (!unit->tokens)
			continue;
		if (unit->indent != piece->unit.indent || unit_is_jump(region->code, unit) ||
		    unit_is_control(region->code, unit))
			return false;
		if (unit->key == piece->unit.key)
			return is_foreign(cut, region, part);
	}
	return false;
}

bool repeats_in_block(const struct cut *cut, const struct region *region, const struct edit *edit,
		      int row)
{
	int part = units_from_row(&region->code->parts, row), calls = 0;

	if (region->kind != ITEM_FUNCTION || edit->first[OLD] < edit->end[OLD])
		return false;
	for_each_changed(region, edit, NEW, piece) {
		if (!piece->unit.tokens)
			continue;
		/* A barrier or a delay is meant for its very place. */
		if (unit_callee(piece->code, &piece->unit) != piece->unit.token ||
		    !token_is_name(piece->code, unit_last(&piece->unit) - 2) ||
		    !(block_has(cut, region, piece, part - 1, -1) ||
		      block_has(cut, region, piece, part, 1)))
			return false;
		calls++;
	}
	return calls;
}
