// SPDX-License-Identifier: GPL-2.0-only
/* Edits that a maintainer would drop, since what they are about came after this tree. */
#include "c/driver.h"
#include "c/likeness.h"
#include "place/locate.h"
#include "place/merge.h"
#include "port/port.h"

static bool driver_is_absent(struct port *port, const char *path)
{
	g_autofree char *folder = driver_folder(path);
	g_autoptr(GPtrArray) own = tree_list(port->tree, folder);
	g_autoptr(GPtrArray) others = own->len ? NULL : locate_files(port->tree, path);
	g_autofree char *name = g_path_get_basename(path);
	bool moved = false;

	for (unsigned int i = 0; others && i < others->len; i++)
		moved |= g_str_has_suffix(others->pdata[i],
					  text_of("%s/%s", strrchr(folder, '/') ?: folder, name));
	return g_str_has_prefix(path, "drivers/") && !own->len && !moved &&
	       !history_has_path(&port->history, folder);
}

/* Of the tokens that the edit takes out and puts in, whatever stands around them. */
static guint64 change_key(const struct region *region, const struct edit *edit)
{
	guint64 key = 0;

	for (enum side side = OLD; side <= NEW; side++)
		for_each_changed(region, edit, side, piece)
			for (int i = piece->unit.token; i <= unit_last(&piece->unit); i++)
				key += (side == OLD ? -1 : 1) *
				       key_mix(0, (guintptr)token_text(piece->code, i));
	return key;
}

/* The fix does the very same in a function that the tree has. */
static bool is_repeated(const struct port *port, const struct region *own, const struct edit *edit)
{
	for_each_region(&port->cut, region)
		for_each_edit(region, other)
			if (region != own && !region->between &&
			    (other->state == EDIT_PLACED || other->state == EDIT_PRESENT) &&
			    change_key(region, other) == change_key(own, edit))
				return true;
	return false;
}

/* It only brings calls in line with a definition that the fix changes or removes. */
static bool follows_definition(const struct port *port, const struct region *region,
			       const struct edit *edit)
{
	int statements = 0;

	for_each_changed(region, edit, OLD, piece) {
		bool follows = !piece->unit.tokens;

		for (int i = piece->unit.token; i <= unit_last(&piece->unit); i++)
			follows |= token_text(piece->code, i) != region->name &&
				   token_is(piece->code, i + 1, "(") &&
				   g_hash_table_contains(port->spellings.introduced,
							 token_text(piece->code, i));
		if (!follows)
			return false;
		statements += !!piece->unit.tokens;
	}
	for_each_changed(region, edit, NEW, piece)
		statements -= !!piece->unit.tokens;
	return !statements && edit->first[OLD] < edit->end[OLD];
}

/* Whether the merged driver still has a statement that the edit takes out. */
static bool removed_is_elsewhere(struct port *port, const struct region *region,
				 const struct edit *edit)
{
	g_autoptr(GPtrArray) files = locate_files(port->tree, patch_file_path(region->file));

	for_each_changed(region, edit, OLD, piece) {
		int callee = unit_callee(piece->code, &piece->unit), claimed = 0, found = 0;

		for (unsigned int f = 0;
		     piece->unit.telling && piece->unit.tokens && f < files->len; f++) {
			const struct code *code =
				callee < 0 ? tree_code(port->tree, files->pdata[f]) :
					     tree_code_with(port->tree, files->pdata[f],
							    token_text(piece->code, callee));

			for (int u = 0; code && u < code->statements.len; u++)
				found += code->statements.at[u].key == piece->unit.key;
		}
		for_each_region(&port->cut, other)
			for_each_piece(other, OLD, twin)
				claimed += twin->twin < 0 && twin->unit.key == piece->unit.key &&
					   piece_is_exact(twin);
		if (found > claimed)
			return true;
	}
	return false;
}

/* The edit calls a function that the fix adds, so the fix may have no point without it. */
static bool is_what_the_rest_serves(struct port *port, const struct region *own,
				    const struct edit *edit)
{
	for_each_region(&port->cut, region) {
		for_each_piece(region, NEW, head) {
			const char *name =
				head->item && head->twin < 0 && head->item->kind == ITEM_FUNCTION ?
					head->item->name :
					NULL;

			if (!name || !region->between || !region->code ||
			    code_item(region->code, name))
				continue;
			for_each_changed(own, edit, NEW, piece)
				if (code_uses(piece->code, piece->unit.token,
					      unit_last(&piece->unit) + 1, name))
					return true;
		}
	}
	return false;
}

static bool comments_are_missing(const struct region *region, const struct edit *edit)
{
	for_each_changed(region, edit, OLD, piece)
		if (piece->at >= 0 && !piece->unit.tokens && piece->unit.telling)
			return false;
	return true;
}

static const char *reason(struct port *port, const struct region *region, const struct edit *edit)
{
	const char *path = patch_file_path(region->file);

	if (edit_is_cosmetic(region, edit) && comments_are_missing(region, edit))
		return "it changes only comments or layout, of code that reads otherwise here";
	if (region->code)
		return NULL;
	if (g_str_has_prefix(path, "Documentation/") || g_str_has_prefix(path, "tools/"))
		return "the tree has no such file";
	if (driver_is_absent(port, path) && !is_what_the_rest_serves(port, region, edit))
		return "the tree does not have that driver";
	if (region->name && region->kind == ITEM_FUNCTION &&
	    !driver_mentions(port->tree, path, region->name) &&
	    (follows_definition(port, region, edit) ||
	     (edit->first[OLD] < edit->end[OLD] && is_repeated(port, region, edit))) &&
	    !removed_is_elsewhere(port, region, edit))
		return "the tree has neither that function nor its code";
	return NULL;
}

void port_leave_out(struct port *port)
{
	bool has_core = false;

	for_each_region(&port->cut, region)
		for_each_edit(region, edit)
			has_core |= (edit->state == EDIT_PLACED || edit->state == EDIT_PRESENT) &&
				    !edit_is_cosmetic(region, edit);
	for_each_region(&port->cut, region) {
		for_each_edit(region, edit) {
			const char *why = has_core && edit->state == EDIT_UNPLACED ?
						  reason(port, region, edit) :
						  NULL;

			if (why) {
				edit->state = EDIT_LEFT_OUT;
				edit->why = why;
			}
		}
	}
}
