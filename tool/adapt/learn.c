// SPDX-License-Identifier: GPL-2.0-only
/* Walks upstream's statements beside the tree's, and asks each kind of spelling about them. */
#include "adapt/kinds.h"
#include "c/driver.h"
#include "c/likeness.h"
#include "place/align.h"

/* A pair that is not explained whole teaches its parts only if it is this alike. */
#define LIKENESS_TO_TEACH 70
#define TEACHERS_MAX 6

static const struct kind *const tables[] = { idiom_kinds, name_kinds, call_kinds };

#define for_each_kind(one)                                                                        \
	for (size_t t_ = 0; t_ < G_N_ELEMENTS(tables); t_++)                                      \
		for (const struct kind *(one) = tables[t_]; (one)->from_pair || (one)->from_tree; \
		     (one)++)

static bool ends_operand(const struct code *code, int i)
{
	return i >= 0 && (token_in(code, i, ") ] ") || code->tokens[i].kind == TOKEN_NAME ||
			  code->tokens[i].kind == TOKEN_LITERAL);
}

static struct term term_at(const struct code *code, int first, int end)
{
	struct term term = { code, first, first, TERM_CHAIN };

	if (token_is(code, first, "("))
		return (struct term){ code, first, MIN(code_closing(code, first) + 1, end),
				      TERM_BRACKETS };
	if (token_is(code, first, "&") && !ends_operand(code, first - 1) &&
	    token_is_name(code, first + 1))
		term.end++;
	term.end += token_is_name(code, term.end);
	while (term.end + 1 < end && token_in(code, term.end, ". -> ") &&
	       token_is_name(code, term.end + 1))
		term.end += 2;
	return term.end > first ? term : (struct term){ code, first, first + 1, TERM_TOKEN };
}

static bool ask_kinds(const struct site *site, const struct term *ours, const struct term *theirs)
{
	for_each_kind(kind)
		if (kind->from_pair && kind->from_pair(site, ours, theirs))
			return true;
	return false;
}

static bool brackets_agree(const struct site *site, const struct term *ours,
			   const struct term *theirs)
{
	bool agree = true;

	if (decl_count_arguments(ours->code, ours->first) !=
	    decl_count_arguments(theirs->code, theirs->first))
		return ask_kinds(site, ours, theirs);
	for (int i = ours->first + 1, j = theirs->first + 1; i < ours->end && j < theirs->end;) {
		int end = decl_argument_end(ours->code, i),
		    their_end = decl_argument_end(theirs->code, j);

		agree &= terms_agree(site, i, end, j, their_end);
		i = end + 1;
		j = their_end + 1;
	}
	return agree;
}

/* Takes off what changes nothing: brackets around the whole, and hints to the compiler. */
static void unwrap(const struct code *code, int *first, int *end)
{
	for (int skip; (skip = token_in(code, *first, "likely unlikely ")),
		       *first < *end && token_is(code, *first + skip, "(") &&
			       code_closing(code, *first + skip) == *end - 1;) {
		*first += skip + 1;
		--*end;
	}
}

bool terms_agree(const struct site *site, int first, int end, int their_first, int their_end)
{
	const struct code *tree = site->region->code;
	struct term ours, theirs;

	unwrap(site->code, &first, &end);
	unwrap(tree, &their_first, &their_end);
	for (; first < end && their_first < their_end; first = ours.end, their_first = theirs.end) {
		ours = term_at(site->code, first, end);
		theirs = term_at(tree, their_first, their_end);
		if (term_text(&ours) == term_text(&theirs))
			continue;
		if (ours.kind != theirs.kind || ours.kind == TERM_TOKEN ||
		    token_is(site->code, ours.end, "(") != token_is(tree, theirs.end, "(") ||
		    !(ours.kind == TERM_BRACKETS ? brackets_agree : ask_kinds)(site, &ours,
									       &theirs))
			break;
	}
	if (first >= end || their_first >= their_end)
		return first >= end && their_first >= their_end;
	while (end > first + 1 && their_end > their_first + 1 &&
	       token_text(site->code, end - 1) == token_text(tree, their_end - 1) &&
	       !(token_is(site->code, first + 1, "(") &&
		 code_closing(site->code, first + 1) == end - 1)) {
		end--;
		their_end--;
	}
	ours = (struct term){ site->code, first, end, TERM_REST };
	theirs = (struct term){ tree, their_first, their_end, TERM_REST };
	return ask_kinds(site, &ours, &theirs);
}

static int without_brace(const struct code *code, const struct unit *unit)
{
	return unit_last(unit) + !token_is(code, unit_last(unit), "{");
}

static bool is_comparable(const struct piece *piece)
{
	return piece->code->is_c && piece->unit.tokens && !piece->unit.cut_head &&
	       !piece->unit.cut_tail && !unit_is_directive(piece->code, &piece->unit);
}

static void learn_from_pair(struct site *site, struct piece *piece)
{
	const struct region *region = site->region;
	unsigned int known = site->spellings->found->len;
	const struct unit *theirs;

	if (piece->at < 0 || piece_is_exact(piece) || !is_comparable(piece) ||
	    (!piece->unit.indent && !unit_is_label(piece->code, &piece->unit) && region->item))
		return;
	site_enter(site, piece);
	theirs = region_part(region, piece->at);
	piece->respelled =
		terms_agree(site, piece->unit.token, without_brace(piece->code, &piece->unit),
			    theirs->token, without_brace(region->code, theirs));
	if (!piece->respelled && piece->likeness < LIKENESS_TO_TEACH)
		g_array_set_size(site->spellings->found, known);
}

static bool rests_on_newer(struct site *site, const struct piece *piece)
{
	if (piece_is_exact(piece) || piece->respelled || !piece->shown ||
	    !unit_is_control(piece->code, &piece->unit))
		return false;
	site_enter(site, piece);
	for (int i = piece->unit.token; i <= unit_last(&piece->unit); i++)
		if (token_is_name(piece->code, i) &&
		    (token_is_member(piece->code, i) ? site_lacks_member(site, i) :
						       site_lacks(site, i)))
			return true;
	return false;
}

/* Only a tree that has some of the fix word for word can show how it spells the rest. */
static bool has_some_added(const struct cut *cut)
{
	for_each_region(cut, region) {
		for_each_piece(region, NEW, piece)
			if (piece->twin < 0 && piece->unit.tokens && piece->unit.telling &&
			    piece_is_exact(piece) && !cut_has_key(cut, OLD, piece->unit.key))
				return true;
	}
	return false;
}

static bool is_claimed_by_old(const struct region *region, const struct piece *new)
{
	for_each_piece(region, OLD, old)
		if (old->at == new->at && (old->respelled || old->likeness >= new->likeness))
			return true;
	return false;
}

/* The tree has the fix there: the difference is the fix itself. */
static bool is_claimed_by_new(const struct region *region, const struct piece *old)
{
	for_each_piece(region, NEW, new)
		if (new->twin < 0 && new->at == old->at &&new->likeness > old->likeness)
			return true;
	return false;
}

static void learn_from_region(struct spellings *spellings, struct region *region, bool added_too)
{
	auto_site site;

	site_init(&site, spellings, region);
	for_each_piece(region, OLD, piece) {
		if (piece->twin >= 0 || !is_claimed_by_new(region, piece))
			learn_from_pair(&site, piece);
		piece->newer = rests_on_newer(&site, piece);
	}
	for_each_piece(region, NEW, piece) {
		if (piece->twin >= 0 && piece->at == piece_at(region, OLD, piece->twin)->at)
			piece->respelled = piece_at(region, OLD, piece->twin)->respelled;
		else if (region->score[NEW] > region->score[OLD] &&
			 (piece->twin >= 0 ||
			  (!is_claimed_by_old(region, piece) &&
			   (added_too ||
			    (piece->at >= 0 &&
			     token_text(piece->code, unit_callee(piece->code, &piece->unit)) ==
				     token_text(region->code,
						unit_callee(region->code,
							    region_part(region, piece->at))) &&
			     piece->likeness >= 80)))))
			learn_from_pair(&site, piece);
	}
}

/* Aligns the functions of a newer file that use a name with the tree's, for what holds anywhere. */
static int learn_from_file(const struct site *site, const struct code *code, const char *path,
			   const char *name, int most)
{
	const struct code *file = tree_code(site->spellings->views->tree, path);
	int taught = 0;

	for (int i = 0; code && file && i < code->n_items && taught < most; i++) {
		const struct item *item = &code->items[i], *twin = code_item(file, item->name);
		g_autoptr(Region) region = NULL;
		bool uses = false;
		int first, end;

		for (int t = item_first_token(code, item); t < item_end_token(code, item); t++)
			uses |= code->tokens[t].text == name;
		if (!uses || !twin || item->kind != ITEM_FUNCTION || twin == site->region->item)
			continue;
		region = region_new(site->region->file);
		region->name = item->name;
		region->kind = item->kind;
		region->path = intern(path);
		region->code = file;
		region->item = twin;
		item_parts(code, item, &first, &end);
		region_add_parts(region, OLD, code, first, end);
		align_side(region, OLD);
		for_each_piece(region, OLD, piece)
			if (piece->likeness < LIKENESS_TO_TEACH - 15 ||
			    !strstr(tokens_text(code, piece->unit.token,
						unit_last(&piece->unit) + 1),
				    name))
				piece->at = -1;
		learn_from_region(site->spellings, region, false);
		taught++;
	}
	return taught;
}

static void learn_from_upstream(const struct site *site, int token)
{
	const char *name = token_text(site->code, token);
	int left = TEACHERS_MAX - learn_from_file(site, site->region->whole, site->region->path,
						  name, TEACHERS_MAX);
	struct tree *newer =
		site_is_covered(site, token) ? NULL : reference_tree(site->spellings->reference);
	g_autoptr(GPtrArray) files =
		newer ? driver_files(newer, patch_file_path(site->region->file), true) : NULL;

	for (unsigned int i = 0; files && i < files->len && left > 0; i++)
		left -= learn_from_file(site, tree_code_with(newer, files->pdata[i], name),
					files->pdata[i], name, left);
}

static void learn_from_added(struct site *site, const struct piece *piece, GHashTable *asked)
{
	const struct code *code = piece->code;

	site_enter(site, piece);
	for (int i = piece->unit.token; i <= unit_last(&piece->unit); i++) {
		if (!token_is_name(code, i) || site_is_covered(site, i))
			continue;
		if ((site->region->whole || site->spellings->reference) &&
		    (token_is_member(code, i) ?
			     site_lacks_member(site, i) :
			     (token_is(code, i + 1, "(") || name_is_upper(token_text(code, i))) &&
				     site_lacks(site, i)) &&
		    g_hash_table_add(asked, (char *)token_text(code, i)))
			learn_from_upstream(site, i);
		for_each_kind(kind)
			if (kind->from_tree && !site_is_covered(site, i))
				kind->from_tree(site, i);
	}
}

void spellings_learn(struct spellings *spellings)
{
	g_autoptr(GHashTable) asked = g_hash_table_new(NULL, NULL);
	bool added_too = has_some_added(spellings->cut);

	for_each_region(spellings->cut, region)
		if (region->code)
			learn_from_region(spellings, region, added_too);
	for_each_region(spellings->cut, region) {
		auto_site site;

		site_init(&site, spellings, region);
		for_each_edit(region, edit) {
			for_each_changed(region, edit, NEW, piece)
				if (region->code && is_comparable(piece) &&
				    (!piece_is_exact(piece) || edit->hunk->row >= 0 ||
				     region->score[OLD] >= region->score[NEW]))
					learn_from_added(&site, piece, asked);
		}
	}
}
