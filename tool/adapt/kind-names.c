// SPDX-License-Identifier: GPL-2.0-only
/* Labels, locals, members and constants that the tree names or reaches otherwise. */
#include "adapt/kinds.h"
#include "c/likeness.h"

#define RESULT_NAMES "err ret rc status error retval res "

static bool tree_has_label(const struct region *region, const char *name)
{
	for (int u = region->item->unit; u < region->item->end; u++)
		if (unit_is_label(region->code, &region->code->statements.at[u]) &&
		    token_text(region->code, region->code->statements.at[u].token) == name)
			return true;
	return false;
}

static bool upstream_uses(const struct site *site, const char *name)
{
	for (enum side side = OLD; side <= NEW; side++)
		for_each_piece(site->region, side, piece)
			if (code_uses(piece->code, piece->unit.token, unit_last(&piece->unit) + 1,
				      name))
				return true;
	return false;
}

static bool is_label_at(const struct code *code, int token)
{
	return token_is(code, token - 1, "goto") || unit_is_label(code, token_unit(code, token));
}

static bool wants_label(G_GNUC_UNUSED const struct spelling *spelling, const struct site *site,
			int token)
{
	return is_label_at(site->code, token);
}

static bool label(const struct site *site, const struct term *ours, const struct term *theirs)
{
	const char *from = term_text(ours), *to = term_text(theirs);
	struct spelling spelling = { .scope = site->scope,
				     .from = text_of("%s:", from),
				     .name = from,
				     .wanted = wants_label };

	if (ours->kind != TERM_CHAIN || !site->region->item ||
	    !is_label_at(ours->code, ours->first) || !is_label_at(theirs->code, theirs->first) ||
	    tree_has_label(site->region, from) || upstream_uses(site, to))
		return false;
	if (g_hash_table_contains(site->spellings->introduced, from) && site->piece->twin < 0 &&
	    site->piece >= piece_at(site->region, NEW, 0) &&
	    site->piece < piece_at(site->region, NEW, piece_count(site->region, NEW)))
		return false;
	spelling.note = text_of("The label %s is named %s.", from, to);
	/* In this order, since spatch passes over a function with a goto that lacks its label. */
	spelling.smpl =
		text_of("@@\n@@\n %s(...)\n {\n <...\n-\tgoto %s;\n+\tgoto %s;\n ...>\n }\n",
			site->scope, from, to);
	spelling_add(site, spelling, "", text_of("-%s:\n+%s:\n", from, to));
	return true;
}

/* A chain without its "&": where it starts, and its names. A chain after a bracket has no root. */
struct chain {
	const struct code *code;
	int first, end;
	bool address, rooted;
};

static struct chain chain_of(const struct term *term)
{
	bool address = token_is(term->code, term->first, "&");

	return (struct chain){ term->code, term->first + address, term->end, address,
			       token_is_name(term->code, term->first + address) };
}

/* Takes the members that both end in off. Returns how many. */
static int strip_tail(struct chain *ours, struct chain *theirs)
{
	int count = 0;

	while (ours->end - ours->first >= 2 && theirs->end - theirs->first >= 2 &&
	       token_text(ours->code, ours->end - 1) == token_text(theirs->code, theirs->end - 1)) {
		ours->end -= 2;
		theirs->end -= 2;
		count++;
		if (token_text(ours->code, ours->end) != token_text(theirs->code, theirs->end))
			break;
	}
	return count;
}

static bool wants_variable(G_GNUC_UNUSED const struct spelling *spelling, const struct site *site,
			   int token)
{
	const struct code *code = site->code;

	return !token_is_member(code, token) && !is_label_at(code, token) &&
	       !token_in(code, token - 1, "struct union enum ") &&
	       (spelling->number >= 0 || token_is(code, token - 1, "&") ||
		token_is(code, token + 1, ".")) &&
	       (spelling->number <= 0 || !token_is(code, token + 1, "."));
}

/* level is 1 if upstream's variable points to what the tree names, and -1 the other way round. */
static void add_variable(const struct site *site, const char *from, const char *to, int level)
{
	struct spelling spelling = { .scope = site->scope,
				     .from = from,
				     .name = from,
				     .wanted = wants_variable,
				     .number = level };
	const char *body = text_of("-\t%s\n+\t%s\n", from, to);
	bool is_name = !to[strspn(to, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_")];

	if (level > 0)
		body = text_of("(\n-\t%s->F\n+\t%s.F\n|\n-\t*%s\n+\t%s\n|\n-\t%s\n+\t&%s\n)\n",
			       from, to, from, to, from, to);
	if (level < 0)
		body = text_of(
			"(\n-\t&%s.F\n+\t&%s->F\n|\n-\t%s.F\n+\t%s->F\n|\n-\t&%s\n+\t%s\n)\n", from,
			to, from, to, from, to);
	if (!level && *to == '&')
		return add_variable(site, from, to + 1, 1);
	if (!level && is_name)
		spelling.smpl = text_of(
			"@@\ntype T;\nexpression E;\n@@\n %s(...)\n {\n <...\n(\n\tT\n-\t%s\n+\t%s\n\t;\n|\n\tT\n-\t%s\n+\t%s\n\t= E;\n)\n ...>\n }\n",
			site->scope, from, to, from, to);
	spelling.note = !strcmp(from, to) ? text_of("%s is %s pointer in %s().", from,
						    level > 0 ? "no" : "a", site->scope) :
					    text_of("%s is %s%s in %s().", from,
						    level > 0 ? "&" :
						    level < 0 ? "*" :
								"",
						    to, site->scope);
	spelling_add(site, spelling,
		     text_of("%ssymbol %s;\n", level ? "identifier F;\n" : "", from), body);
}

/* 1 if upstream's is a pointer and the tree's is what it points to, and -1 the other way round. */
static int level_between(const struct chain *ours, const struct chain *theirs, bool has_tail)
{
	if (has_tail)
		return token_is(ours->code, ours->end, "->") -
		       token_is(theirs->code, theirs->end, "->");
	return theirs->address - ours->address;
}

/* The tree has a local of this name too, but of another type. */
static bool is_other_local(const struct site *site, const struct chain *ours, bool has_tail)
{
	return has_tail && decl_find(site->locals, token_text(ours->code, ours->first), -1) &&
	       site_lacks_member(site, ours->first + 2);
}

static bool variable(const struct site *site, const struct term *upstream, const struct term *tree)
{
	struct chain ours = chain_of(upstream), theirs = chain_of(tree);
	bool has_tail = upstream->kind == TERM_CHAIN && strip_tail(&ours, &theirs);
	int level = level_between(&ours, &theirs, has_tail);
	const char *from = token_text(ours.code, ours.first);
	const char *to = tokens_text(theirs.code, theirs.first, theirs.end);

	if (upstream->kind != TERM_CHAIN || !ours.rooted || !theirs.rooted ||
	    ours.end != ours.first + 1 || name_is_upper(from) ||
	    token_is(ours.code, ours.end, "(") || is_label_at(ours.code, ours.first) ||
	    token_in(ours.code, ours.first - 1, "struct union enum ") ||
	    token_is_name(ours.code, ours.end) || (has_tail && ours.address != theirs.address) ||
	    !site->region->item ||
	    !decl_find(site->locals, token_text(theirs.code, theirs.first), -1))
		return false;
	if (from == to) {
		const struct decl *local = decl_find(site->locals, from, -1);

		if (!level || (level > 0) != !local->stars)
			return false;
	} else if ((!site_lacks(site, ours.first) && !is_other_local(site, &ours, has_tail) &&
		    token_text(theirs.code, theirs.first) != from) ||
		   token_text(theirs.code, theirs.first) == from ||
		   (theirs.end == theirs.first + 1 && upstream_uses(site, to) &&
		    !is_other_local(site, &ours, has_tail))) {
		return false;
	}
	add_variable(site, from, to, level);
	return true;
}

static bool arrow_is_wrong(const struct site *site, int last)
{
	struct typing typing = site_typing(site);
	struct decl owner = type_at(&typing, last);

	return token_in(site->code, last + 1, ". -> ") && owner.type && owner.stars <= 1 &&
	       owner.stars != token_is(site->code, last + 1, "->");
}

static bool wants_member(const struct spelling *spelling, const struct site *site, int token)
{
	struct typing typing = site_typing(site);
	int end = token - 1 + spelling->number;

	if (!token_is_member(site->code, token) || end > site->code->n_tokens ||
	    tokens_text(site->code, token - 1, end) != spelling->text)
		return false;
	/* What the tree has in that very place is spelled its way, whatever its headers say. */
	if (site->piece->at >= 0 && !piece_is_exact(site->piece) && site->piece->respelled)
		return true;
	for (int i = token; i < end; i += 2)
		if (site_lacks_member(site, i) || arrow_is_wrong(site, i))
			return true;
	return !type_at(&typing, token - 2).type;
}

/* Rewrites tokens first to end, which start at an operator. With a tail, an operator ends them. */
static void add_member(const struct site *site, int first, int end, const char *to)
{
	const char *from = tokens_text(site->code, first, end);
	bool open = token_in(site->code, end - 1, ". -> ");
	struct spelling spelling = { .from = from,
				     .name = token_text(site->code, first + 1),
				     .wanted = wants_member,
				     .number = end - first,
				     .text = from };

	spelling.note = text_of("What upstream reaches as x%s%s is x%s%s here.", from,
				open ? "y" : "", to, open ? "y" : "");
	spelling_add(site, spelling, open ? "expression E;\nidentifier F;\n" : "expression E;\n",
		     text_of("- E%s%s\n+ E%s%s\n", from, open ? "F" : "", to, open ? "F" : ""));
}

static bool member(const struct site *site, const struct term *upstream, const struct term *tree)
{
	struct chain ours = chain_of(upstream), theirs = chain_of(tree);
	int tail = upstream->kind == TERM_CHAIN ? strip_tail(&ours, &theirs) : 0;
	int i = ours.first + ours.rooted, j = theirs.first + theirs.rooted;
	bool lacks = false;

	if (upstream->kind != TERM_CHAIN || ours.rooted != theirs.rooted ||
	    (ours.rooted &&
	     token_text(ours.code, ours.first) != token_text(theirs.code, theirs.first)))
		return false;
	while (i + 2 <= ours.end && j + 2 <= theirs.end &&
	       tokens_text(ours.code, i, i + 2) == tokens_text(theirs.code, j, j + 2)) {
		i += 2;
		j += 2;
	}
	if (i == ours.end && j == theirs.end) {
		/* The same members, but the last of them is a pointer on one side only. */
		if (i == ours.first + ours.rooted)
			return false;
		if (!tail)
			return ours.address != theirs.address;
		add_member(site, i - 2, i + 1,
			   text_of("%s%s", tokens_text(ours.code, i - 2, i),
				   token_text(theirs.code, j)));
		return true;
	}
	if (ours.address != theirs.address && tail)
		return false;
	/* A longer path here: the member that both have is the one that moved. */
	if (i == ours.end && !tail)
		return false;
	if (i == ours.end || (j < theirs.end && tail && ours.end - i != theirs.end - j)) {
		ours.end += 2;
		theirs.end += 2;
		tail = 0;
	}
	for (int t = i + 1; t < ours.end; t += 2)
		lacks |= site_lacks_member(site, t);
	if (lacks && j < theirs.end + !!tail)
		add_member(site, i, ours.end + !!tail,
			   tokens_text(theirs.code, j, theirs.end + !!tail));
	return lacks;
}

static bool wants_global(G_GNUC_UNUSED const struct spelling *spelling, const struct site *site,
			 int token)
{
	return !token_is_member(site->code, token);
}

/* A function or constant that the tree lacks, where it has another in the same statement. */
static bool global(const struct site *site, const struct term *ours, const struct term *theirs)
{
	const char *from = term_text(ours), *to = term_text(theirs);
	bool is_call = token_is(ours->code, ours->end, "(");
	struct spelling spelling = { .from = from, .name = from, .wanted = wants_global };

	if (ours->kind != TERM_CHAIN || ours->end != ours->first + 1 ||
	    theirs->end != theirs->first + 1 ||
	    !(is_call || (name_is_upper(from) && name_is_upper(to))) || upstream_uses(site, to))
		return false;
	if (!site_lacks(site, ours->first) &&
	    !(site_view(site)->blind && view_declares(site_view(site), to) &&
	      !view_mentions(site_view(site), from) &&
	      !g_hash_table_contains(site->spellings->introduced, from)))
		return false;
	/* Two constants in a list or a switch are neighbours, unless their names say otherwise. */
	if (!is_call &&
	    (site->region->kind != ITEM_FUNCTION || unit_is_case(ours->code, &site->piece->unit) ||
	     !(g_str_has_suffix(from, strrchr(to, '_') ?: to))))
		return false;
	spelling.note = text_of(is_call ? "%s() is named %s()." : "%s is named %s.", from, to);
	if (is_call)
		spelling_add(site, spelling, "expression list ARGS;\n",
			     text_of("- %s\n+ %s\n  (ARGS)\n", from, to));
	else
		spelling_add(site, spelling, "", text_of("- %s\n+ %s\n", from, to));
	return true;
}

/* "." for "->", or the other way round, as the tree's declarations have it. */
static void arrow(const struct site *site, int token)
{
	const struct code *code = site->code;
	const char *name = token_text(code, token);
	bool is_pointer = token_is(code, token + 1, "->");

	if (!token_in(code, token + 1, ". -> ") ||
	    g_hash_table_contains(site->spellings->introduced, name) ||
	    !arrow_is_wrong(site, token))
		return;
	if (token_is_member(code, token))
		add_member(site, token - 1, token + 2,
			   text_of("%s%s%s", token_text(code, token - 1), name,
				   is_pointer ? "." : "->"));
	else
		add_variable(site, name, name, is_pointer ? 1 : -1);
}

/* The tree's only local that can play the part of one which it lacks. */
static const char *sole_stand_in(const struct site *site, const char *name,
				 const struct decl *upstream)
{
	const char *found = NULL;

	for (unsigned int i = 0; i < site->locals->len; i++) {
		const struct decl *local = &g_array_index(site->locals, struct decl, i);

		if (!local->name || upstream_uses(site, local->name) ||
		    !(upstream->type ?
			      local->type == upstream->type && local->stars == upstream->stars :
			      word_in(name, RESULT_NAMES) && word_in(local->name, RESULT_NAMES) &&
				      local->is_plain && !local->stars))
			continue;
		if (found && found != local->name)
			return NULL;
		found = local->name;
	}
	return found;
}

static bool is_assigned(const struct site *site, const char *name, const struct piece *declaration)
{
	for_each_piece(site->region, NEW, piece)
		for (int i = piece->unit.token;
		     piece != declaration && i <= unit_last(&piece->unit); i++)
			if (token_text(piece->code, i) == name &&
			    !token_is_member(piece->code, i) &&
			    token_in(piece->code, i + 1, "= ++ -- += -= |= &= "))
				return true;
	return false;
}

/* A local that upstream declares outside the fix: the tree's of that type, or what it is short for. */
static void missing_local(const struct site *site, int token)
{
	const char *name = token_text(site->code, token), *other;
	g_autoptr(GArray) decls = g_array_new(FALSE, FALSE, sizeof(struct decl));
	struct decl upstream = { 0 };

	if (!site->region->item || site->region->kind != ITEM_FUNCTION || name_is_upper(name) ||
	    !wants_variable(&(struct spelling){ 0 }, site, token) ||
	    token_is(site->code, token + 1, "(") || token_is_name(site->code, token + 1) ||
	    !site_lacks(site, token))
		return;
	for_each_piece(site->region, NEW, piece) {
		struct site there = *site;
		int value, end = unit_last(&piece->unit);

		if (piece->twin < 0 || !unit_is_declaration(piece->code, &piece->unit))
			continue;
		g_array_set_size(decls, 0);
		if (!piece->unit.indent && piece->item && !piece->item->headless) {
			g_autoptr(GArray) parameters = type_parameters(piece->code, piece->item);

			g_array_append_vals(decls, parameters->data, parameters->len);
		} else {
			decl_read(piece->code, piece->unit.token, decls);
		}
		if (!decl_find(decls, name, -1))
			continue;
		upstream = *decl_find(decls, name, -1);
		value = upstream.token + 2;
		there.code = piece->code;
		if (upstream.type && site->region->whole && token_is(piece->code, value - 1, "=") &&
		    !is_assigned(site, name, piece) &&
		    !strchr(tokens_text(piece->code, value, end), '(') &&
		    type_operand_start(piece->code, end - 1) ==
			    value + token_is(piece->code, value, "&") &&
		    !site_lacks(&there, value + token_is(piece->code, value, "&")))
			return add_variable(site, name, tokens_text(piece->code, value, end), 0);
	}
	other = sole_stand_in(site, name, &upstream);
	if (other)
		add_variable(site, name, other, 0);
}

const struct kind name_kinds[] = {
	{ label, NULL }, { variable, missing_local }, { member, arrow }, { global, NULL },
	{ NULL, NULL },
};
