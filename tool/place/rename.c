// SPDX-License-Identifier: GPL-2.0-only
/* Is a function of another name upstream's own, or only its sibling? */
#include "place/rename.h"

#include "c/driver.h"

/* In another file too, it has to have all of them, and at least this many. */
#define RENAMED_AND_MOVED 3
#define WORD_STEM 4 /* letters */

/* Functions whose names differ by two words of one row are siblings, however alike they read. */
static const char *const contrasts[] = {
	"rx tx ",
	"sq rq cq eq qp srq wq mr mw pd ah ",
	"get set put ",
	"read write ",
	"send recv ",
	"add del remove ",
	"create destroy modify query ",
	"alloc free dealloc ",
	"enable disable ",
	"start stop ",
	"open close ",
	"init cleanup uninit fini exit ",
	"load unload ",
	"map unmap ",
	"reg dereg rereg register unregister ",
	"attach detach ",
	"ingress egress ",
	"inner outer ",
	"req resp rep ",
	"ipv4 ipv6 v4 v6 ",
	"v0 v1 v2 v3 ",
	"pf vf sf ",
	"user kernel ",
	"rc uc ud dct dci gsi raw ",
	"min max ",
	"in out ",
	"src dst ",
	"encap decap ",
	"show store ",
	"suspend resume save restore ",
	"push pop ",
	"probe remove ",
	"inc dec ",
	"up down ",
	"lock unlock ",
	"activate deactivate ",
	"bind unbind ",
};

/* A name that has one of these, where the other has not, is that of a variant. */
static const char variants[] =
	"rx tx sq rq cq eq srq rep vf pf sf ipv4 ipv6 xdp xsk user kernel all ";

static bool is_variant(const char *name, const char *other)
{
	g_auto(GStrv) ours = g_strsplit(name, "_", -1), theirs = g_strsplit(other, "_", -1);

	for (char **word = ours; *word; word++)
		if (word_in(*word, variants) &&
		    !g_strv_contains((const char *const *)theirs, *word))
			return true;
	return false;
}

static bool are_siblings(const char *a, const char *b)
{
	g_auto(GStrv) ours = g_strsplit(a ?: "", "_", -1), theirs = g_strsplit(b ?: "", "_", -1);

	for (char **one = ours; *one; one++) {
		if (g_strv_contains((const char *const *)theirs, *one))
			continue;
		for (char **other = theirs; *other; other++)
			for (size_t i = 0; i < G_N_ELEMENTS(contrasts); i++)
				if (word_in(*one, contrasts[i]) && word_in(*other, contrasts[i]) &&
				    !g_strv_contains((const char *const *)ours, *other))
					return true;
	}
	return false;
}

/* Whether upstream has a function of this name beside the region's own. */
static bool is_upstreams_too(const struct cut *cut, const struct region *region, const char *name)
{
	if (region->whole && code_item(region->whole, name))
		return true;
	for_each_region(cut, other)
		for_each_piece(other, OLD, piece)
			if ((piece->item && piece->item->name == name) ||
			    (other->file == region->file &&
			     code_uses(piece->code, piece->unit.token, unit_last(&piece->unit) + 1,
				       name)))
				return true;
	return false;
}

const char *sibling_path(const struct cut *cut, const struct region *region)
{
	for_each_region(cut, other)
		if (other != region && other->file == region->file && other->path &&
		    !other->between)
			return other->path;
	return NULL;
}

/* The function is named after a feature that the faulty commit brought, and the file knows nothing of. */
static bool came_with_fault(const struct cut *cut, const struct region *region, const char *other)
{
	g_auto(GStrv) words = g_strsplit(region->name, "_", -1);

	for (char **word = words; *word; word++)
		if (strlen(*word) >= 3 && !strstr(other, *word) &&
		    strcasestr(cut->culprits, *word) && !strcasestr(region->code->text, *word))
			return true;
	return false;
}

static char *stem_of(const char *path)
{
	char *base = g_path_get_basename(path);

	base[strcspn(base, ".")] = '\0';
	return base;
}

/* Drivers copy functions from file to file, so another name in another file takes much more. */
static bool is_in_likely_file(const struct cut *cut, const struct region *region)
{
	g_autofree char *ours = stem_of(patch_file_path(region->file)),
			*theirs = stem_of(region->path);
	int exact = 0;

	if (g_str_has_suffix(theirs, ours) || g_str_has_suffix(ours, theirs) ||
	    sibling_path(cut, region) == region->path)
		return true;
	for_each_piece(region, region->score[NEW] > region->score[OLD] ? NEW : OLD, piece) {
		if (!piece->shown || !piece->unit.indent)
			continue;
		if (!piece_is_exact(piece) && !piece->unit.cut_head && !piece->unit.cut_tail)
			return false;
		exact += piece->unit.telling;
	}
	return exact >= RENAMED_AND_MOVED;
}

/* Without upstream's whole file, only the name shows that a function is no sibling which came later. */
static bool keeps_a_word(const char *name, const char *other)
{
	g_auto(GStrv) words = g_strsplit(name, "_", -1), others = g_strsplit(other, "_", -1);

	for (char **word = words; *word; word++)
		for (char **theirs = others; *theirs; theirs++)
			if (**word && !strncmp(*word, *theirs, WORD_STEM))
				return true;
	return false;
}

bool has_region(const struct cut *cut, const struct item *item)
{
	for_each_region(cut, region)
		if (region->item == item && !region->is_twin)
			return true;
	return false;
}

/* Another function has most of the statements that fit, so neither is shown to be upstream's. */
static bool is_habit(const struct cut *cut, const struct region *region)
{
	const struct code *code = region->code;

	for (const struct item *item = code->items; item < code->items + code->n_items; item++) {
		int ours = 0, theirs = 0;

		for_each_piece(region, OLD, piece) {
			int u = item->unit;

			if (!piece_is_exact(piece) || !piece->unit.telling || !piece->unit.tokens)
				continue;
			while (u < item->end && code->statements.at[u].key != piece->unit.key)
				u++;
			ours++;
			theirs += u < item->end;
		}
		if (item != region->item && !has_region(cut, item) && ours &&
		    theirs * 100 >= ours * RENAMED_SHARE)
			return true;
	}
	return false;
}

/* Upstream may have cut a helper out of a function, which then has the same name but not the code. */
bool may_be_renamed(const struct cut *cut, const struct region *region)
{
	const char *name = region->item ? region->item->name : NULL;

	if (!region->name || region->between)
		return true;
	if (!region->whole && name &&
	    (is_habit(cut, region) || is_variant(name, region->name) ||
	     is_variant(region->name, name)))
		return false;
	/* What one macro defines with two arguments are two things. */
	if (strchr(region->name, '('))
		return false;
	/* Tables and structures differ in their entries, not in how they read. */
	if (name && region->kind != ITEM_FUNCTION &&
	    !strstr(name, strrchr(region->name, ' ') ?: region->name) &&
	    !strstr(region->name, strrchr(name, ' ') ?: name))
		return false;
	return name && (region->whole || keeps_a_word(region->name, name)) &&
	       !are_siblings(region->name, name) && !came_with_fault(cut, region, name) &&
	       is_in_likely_file(cut, region) &&
	       (!is_upstreams_too(cut, region, name) ||
		(region->whole && code_item(region->whole, name) &&
		 code_uses(region->whole,
			   item_first_token(region->whole, code_item(region->whole, name)),
			   item_end_token(region->whole, code_item(region->whole, name)),
			   region->name)));
}

bool names_end_alike(const char *ours, const struct item *item)
{
	const char *theirs = item ? item->name : NULL;
	const char *end = ours + strlen(ours);

	for (int words = 0; end > ours && words < 3;)
		words += *--end == '_';
	return theirs && *end == '_' && g_str_has_suffix(theirs, end);
}
