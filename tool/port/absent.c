// SPDX-License-Identifier: GPL-2.0-only
/*
 * "Not affected" with no history to ask. A name may have been changed, so it takes several that
 * the faulty statements rest on, and nothing in the driver that reads like those statements.
 */
#include "c/driver.h"
#include "c/likeness.h"
#include "place/align.h"
#include "port/port.h"
#include "port/resemble.h"

#define NAMES_MIN 2
#define LIKENESS_CLOSE 62

static void add_missing(struct port *port, const char *path, const struct piece *piece,
			GPtrArray *names)
{
	const struct code *code = piece->code;

	for (int i = piece->unit.token; i <= unit_last(&piece->unit); i++) {
		const char *name = token_text(code, i);

		if (token_is_name(code, i) &&
		    (token_is_member(code, i) || token_is(code, i + 1, "(") ||
		     name_is_upper(name)) &&
		    (token_is_member(code, i) ||
		     view_can_judge(views_get(port->views, path), name)) &&
		    !g_ptr_array_find(names, name, NULL) &&
		    !driver_mentions(port->tree, path, name) &&
		    (token_is_member(code, i) ?
			     !view_has_member(views_get(port->views, path), name) :
			     !view_mentions(views_get(port->views, path), name)))
			g_ptr_array_add(names, (char *)name);
	}
}

/* What an edit changes, or for new code, the statements on both sides of it. */
static void faulty_pieces(const struct region *region, const struct edit *edit, int *first,
			  int *end)
{
	*first = edit->first[OLD];
	*end = edit->end[OLD];
	for_each_changed(region, edit, OLD, piece)
		if (piece->unit.tokens && piece->unit.telling)
			return;
	*first = MAX(*first - 2, 0);
	*end = MIN(*end + 2, piece_count(region, OLD));
}

/* A function that the tree lacks may be an older one rewritten, if it calls the same helpers. */
static bool calls_known_code(struct port *port, const struct region *region,
			     const struct edit *edit)
{
	const char *path = patch_file_path(region->file);
	const struct code *file = tree_code(port->tree, path);

	for (enum side side = OLD; file && side <= NEW; side++) {
		for (int i = MAX(0, edit->first[side] - 3);
		     i < MIN(piece_count(region, side), edit->end[side] + 3); i++) {
			const struct piece *piece = piece_at(region, side, i);

			for (int t = piece->unit.token; t < unit_last(&piece->unit); t++)
				if (token_is(piece->code, t + 1, "(") &&
				    driver_owns_word(path, token_text(piece->code, t)) &&
				    !name_is_upper(token_text(piece->code, t)) &&
				    !unit_is_message(piece->code, &piece->unit) &&
				    code_mentions(file, token_text(piece->code, t)))
					return true;
		}
	}
	return false;
}

/* The function is there, and has statements of its own where upstream has the faulty ones. */
static bool has_other_code(const struct region *region, const struct edit *edit)
{
	int above = align_nearest(region, OLD, edit->first[OLD] - 1, -1);
	int below = align_nearest(region, OLD, edit->end[OLD], 1);

	if (above < 0 || below < 0)
		return true;
	for (int part = piece_at(region, OLD, above)->at + 1;
	     part < piece_at(region, OLD, below)->at; part++)
		if (region_part(region, part)->tokens && region_part(region, part)->telling)
			return true;
	return !piece_is_exact(piece_at(region, OLD, above)) ||
	       !piece_is_exact(piece_at(region, OLD, below));
}

bool port_lacks_faulty_code(struct port *port)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	g_autoptr(GString) list = g_string_new(NULL);

	for_each_region(&port->cut, region) {
		const char *path = region->path ?: patch_file_path(region->file);
		g_autoptr(GPtrArray) own = driver_files(port->tree, path, false);

		if (!own->len || (!region->code && history_has_path(&port->history, path) &&
				  !tree_read(port->tree, path)))
			return false;
		for_each_edit(region, edit) {
			unsigned int known = names->len;
			int first, end;

			if (edit_is_cosmetic(region, edit) || region->kind != ITEM_FUNCTION)
				continue;
			if (edit->state == EDIT_PLACED && region->name)
				return false;
			if (region->code ? has_other_code(region, edit) :
					   calls_known_code(port, region, edit))
				return false;
			faulty_pieces(region, edit, &first, &end);
			for (int i = first; i < end; i++) {
				const struct piece *piece = piece_at(region, OLD, i);

				if (!piece->unit.tokens || !piece->unit.telling)
					continue;
				if (!unit_is_declaration(piece->code, &piece->unit) &&
				    resemble_best(port->tree, region, piece).percent >=
					    LIKENESS_CLOSE)
					return false;
				add_missing(port, path, piece, names);
			}
			if (names->len > known && !region->code && region->name &&
			    !g_ptr_array_find(names, region->name, NULL) && names->len >= NAMES_MIN)
				g_ptr_array_add(names, (char *)region->name);
		}
	}
	if (names->len < NAMES_MIN)
		return false;
	for (unsigned int i = 0; i < MIN(names->len, 6); i++)
		g_string_append_printf(list, "%s%s", i ? ", " : "", (char *)names->pdata[i]);
	say(port->result->evidence,
	    "It rests on %s, which the tree does not have. No statement of the driver comes close to it.",
	    list->str);
	return true;
}
