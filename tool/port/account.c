// SPDX-License-Identifier: GPL-2.0-only
/* Evidence for the user, and notes for the changelog. */
#include "port/port.h"

static const char *made_by(const struct edit *edit)
{
	if (edit->translated)
		return edit->way == BY_WORD ? "respelled by spatch, then merged by word" :
					      "respelled by spatch";
	return edit->way == BY_WORD	 ? "merged by word" :
	       edit->way == BY_STATEMENT ? "merged by statement" :
					   "as it is";
}

/* Why the hunk did not fit: the nearest statement of its context that the tree lacks or has otherwise. */
static void note_drift(struct port *port, const struct region *region, const struct edit *edit)
{
	const char *where = edit_describe(region, edit);
	const struct piece *nearest = NULL;

	for (int distance = 0; distance < piece_count(region, OLD) && !nearest; distance++) {
		for (int i = edit->first[OLD] - 1 - distance, k = 0; k < 2 && !nearest;
		     k++, i = edit->end[OLD] + distance) {
			const struct piece *piece = i >= 0 && i < piece_count(region, OLD) ?
							    piece_at(region, OLD, i) :
							    NULL;

			if (piece && distance < 4 && piece->shown && piece->twin >= 0 &&
			    piece->unit.tokens && piece->unit.telling && !piece->unit.cut_head &&
			    !piece->unit.cut_tail && !piece_is_exact(piece))
				nearest = piece;
		}
	}
	if (edit->way == BY_WORD)
		say(port->result->notes,
		    "%s changes a statement that reads otherwise here; the tree's own words are kept.",
		    where);
	else if (nearest && !edit->translated)
		say(port->result->notes, "Adjusted to the context: this tree %s \"%.60s\".",
		    nearest->at < 0 ? "does not have" : "has another form of",
		    tokens_text(nearest->code, nearest->unit.token, unit_last(&nearest->unit) + 1));
}

static void note_region(struct port *port, const struct region *region)
{
	const char *path = patch_file_path(region->file);

	if (strcmp(region->path, path) != 0)
		say(port->result->notes, "The code of %s is in %s.", path, region->path);
	if (region->item && region->name && region->item->name &&
	    region->item->name != region->name)
		say(port->result->notes, "The code of %s() is in %s().", region->name,
		    region->item->name);
	if (region->is_twin && region->item)
		say(port->result->notes,
		    "The other definition of %s(), under #ifdef, has the same code and gets the fix too.",
		    region->item->name);
}

bool port_account(struct port *port)
{
	struct port_result *result = port->result;
	unsigned int known = result->notes->len;
	bool deviates = false;

	for_each_region(&port->cut, region) {
		for_each_edit(region, edit) {
			const char *where = edit_describe(region, edit);

			if (edit->state == EDIT_LEFT_OUT && region->is_twin) {
				say(result->evidence,
				    "%s is not needed in the second definition, at line %d: it has no such code.",
				    where,
				    region->code->statements.at[region->item->unit].first + 1);
				continue;
			}
			deviates |= edit->state != EDIT_PLACED || edit->way != BY_LINES;
			if (edit->state == EDIT_LEFT_OUT)
				say(result->notes, "%s is left out: %s.", where, edit->why);
			if (edit->state == EDIT_PRESENT)
				say(result->notes, "%s was partly there already.", where);
			if (edit->state != EDIT_PLACED)
				continue;
			say(result->evidence, "%s goes to %s:%d, %s.", where, region->path,
			    edit->row + 1, made_by(edit));
			if (edit->way != BY_LINES) {
				note_region(port, region);
				note_drift(port, region, edit);
			}
		}
	}
	for (unsigned int i = 0; i < port->spellings.found->len; i++)
		if (g_array_index(port->spellings.found, struct spelling, i).used)
			say(result->notes, "%s",
			    g_array_index(port->spellings.found, struct spelling, i).note);
	if (deviates && result->notes->len == known)
		say(result->notes,
		    "Adjusted to the context: the tree has other lines around the change.");
	return deviates;
}
