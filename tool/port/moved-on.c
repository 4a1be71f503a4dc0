// SPDX-License-Identifier: GPL-2.0-only
/* A tree that is long past a fix has moved its definitions and rewritten its statements. */
#include "c/driver.h"
#include "c/likeness.h"
#include "place/merge.h"
#include "port/port.h"

static bool header_has(const struct view *view, const struct piece *piece)
{
	g_autoptr(GArray) found = view_definitions(view, piece->item->name);
	const struct definition *definition = (struct definition *)found->data;

	return found->len == 1 &&
	       item_key(definition->code, definition->item) == item_key(piece->code, piece->item);
}

/* The edit only adds definitions, and the file sees them all, word for word. */
static bool defines_what_is_included(struct port *port, const struct region *region,
				     const struct edit *edit)
{
	if (!region->between || !region->code->is_c || edit->first[OLD] < edit->end[OLD])
		return false;
	for_each_changed(region, edit, NEW, piece)
		if (piece->unit.tokens &&
		    (!piece->item || !piece->item->name || piece->item->headless ||
		     cut_has_key(&port->cut, OLD, piece->unit.key) ||
		     !header_has(views_get(port->views, region->path), piece)))
			return false;
	return true;
}

/* Whether the function, or one in its file that it calls, has these two tokens in a row. */
static bool has_pair(const struct code *code, const struct item *item, const char *one,
		     const char *other, int depth)
{
	for (int i = item_first_token(code, item); i < item_end_token(code, item); i++) {
		const struct item *helper = depth && token_is(code, i + 1, "(") ?
						    code_item(code, token_text(code, i)) :
						    NULL;

		if ((token_text(code, i) == one && token_text(code, i + 1) == other) ||
		    (helper && helper->kind == ITEM_FUNCTION &&
		     has_pair(code, helper, one, other, depth - 1)))
			return true;
	}
	return false;
}

/* The edit puts a constant of the driver's into a computation, and the rewritten function has it so. */
static bool keeps_constant(const struct region *region, const struct edit *edit)
{
	const struct piece *before = piece_at(region, OLD, edit->first[OLD]);
	const struct piece *after = piece_at(region, NEW, edit->first[NEW]);
	const char *sign, *was, *is;
	int at = 0;

	if (!region->item || edit->end[OLD] != edit->first[OLD] + 1 ||
	    edit->end[NEW] != edit->first[NEW] + 1 || before->at >= 0 ||
	    before->unit.tokens != after->unit.tokens)
		return false;
	for (int i = 0; i < before->unit.tokens; i++)
		if (token_text(before->code, before->unit.token + i) !=
		    token_text(after->code, after->unit.token + i))
			at = at || !i ? -1 : i;
	if (at <= 0)
		return false;
	sign = token_text(after->code, after->unit.token + at - 1);
	was = token_text(before->code, before->unit.token + at);
	is = token_text(after->code, after->unit.token + at);
	return word_in(sign, "+ - * / % << >> ") && name_is_upper(is) &&
	       driver_owns_word(region->path, is) &&
	       has_pair(region->code, region->item, sign, is, 1) &&
	       !has_pair(region->code, region->item, sign, was, 1);
}

void port_allow_for_moving_on(struct port *port)
{
	bool all_kept = true;

	for_each_region(&port->cut, region) {
		for_each_edit(region, edit) {
			if (edit_is_cosmetic(region, edit) || edit->state == EDIT_PRESENT)
				continue;
			if (region->code && defines_what_is_included(port, region, edit)) {
				edit->state = EDIT_PRESENT;
				edit->why = "adds what an included header defines";
			} else {
				all_kept &= edit->state == EDIT_UNPLACED &&
					    keeps_constant(region, edit);
			}
		}
	}
	for_each_region(&port->cut, region) {
		for_each_edit(region, edit) {
			if (!all_kept || edit->state != EDIT_UNPLACED ||
			    edit_is_cosmetic(region, edit))
				continue;
			edit->state = EDIT_PRESENT;
			edit->why =
				"is there in other words: the function computes with the new constant, and no longer with the old";
		}
	}
	merge_allow_for_evolution(&port->cut);
}
