// SPDX-License-Identifier: GPL-2.0-only
#include "adapt/spelling.h"

#include "c/driver.h"

static void note_definitions(struct spellings *spellings, const struct piece *piece)
{
	g_autoptr(GArray) decls = g_array_new(FALSE, FALSE, sizeof(struct decl));
	const struct code *code = piece->code;
	int first = piece->unit.token;

	if (piece->item && piece->item->name && (!piece->unit.indent || piece->unit.cut_head) &&
	    (piece->item->headless ?
		     piece->unit.cut_head && token_is(code, unit_last(&piece->unit), ")") :
		     first == item_first_token(code, piece->item)))
		g_hash_table_add(spellings->introduced, (char *)piece->item->name);
	if (unit_is_label(code, &piece->unit) ||
	    (name_is_upper(token_text(code, first)) && token_in(code, first + 1, ", = ")))
		g_hash_table_add(spellings->introduced, (char *)token_text(code, first));
	if (piece->item && piece->item->kind == ITEM_TYPE &&
	    unit_is_declaration(code, &piece->unit))
		decl_read(code, first, decls);
	for (unsigned int i = 0; i < decls->len; i++)
		g_hash_table_add(spellings->introduced,
				 (char *)g_array_index(decls, struct decl, i).name);
}

void spellings_init(struct spellings *spellings, struct cut *cut, struct views *views,
		    struct reference *reference)
{
	*spellings = (struct spellings){ cut, views, reference,
					 g_array_new(FALSE, FALSE, sizeof(struct spelling)),
					 g_hash_table_new(NULL, NULL) };
	for_each_region(cut, region) {
		for_each_edit(region, edit) {
			for_each_changed(region, edit, NEW, piece)
				if (piece->unit.tokens && piece->code->is_c)
					note_definitions(spellings, piece);
		}
	}
}

void spellings_clear(struct spellings *spellings)
{
	g_clear_pointer(&spellings->found, g_array_unref);
	g_clear_pointer(&spellings->introduced, g_hash_table_unref);
}

void site_init(struct site *site, struct spellings *spellings, const struct region *region)
{
	*site = (struct site){ .spellings = spellings, .region = region };
}

void site_clear(struct site *site)
{
	g_clear_pointer(&site->locals, g_array_unref);
}

static void add_new_locals(struct site *site)
{
	const struct region *region = site->region;

	for_each_edit(region, edit) {
		for_each_changed(region, edit, NEW, piece) {
			g_autoptr(GArray) decls = NULL;

			if (!piece->unit.indent && piece->item && !piece->item->headless &&
			    piece->unit.token == item_first_token(piece->code, piece->item) &&
			    piece->unit.tokens && piece->item->name == region->name)
				decls = type_parameters(piece->code, piece->item);
			else
				decls = g_array_new(FALSE, FALSE, sizeof(struct decl));
			if (piece->unit.indent && unit_is_declaration(piece->code, &piece->unit))
				decl_read(piece->code, piece->unit.token, decls);
			for (unsigned int i = 0; i < decls->len; i++) {
				const struct decl *decl = &g_array_index(decls, struct decl, i);
				bool had = decl_find(site->locals, decl->name, -1);

				for_each_piece(region, OLD, old)
					had |= code_uses(old->code, old->unit.token,
							 unit_last(&old->unit) + 1, decl->name);
				if (!had)
					g_array_append_val(site->locals, *decl);
			}
		}
	}
}

void site_enter(struct site *site, const struct piece *piece)
{
	const struct region *region = site->region;
	bool is_new = piece->item && !piece->item->headless && piece->item->kind == ITEM_FUNCTION &&
		      (region->between || piece->item->name != region->name);
	const struct item *item = is_new ? piece->item : region->item;
	const char *scope =
		item && item->name && !strpbrk(item->name, "( ") ? item->name : "function";

	site->piece = piece;
	site->code = piece->code;
	if (site->locals && site->scope == scope)
		return;
	site_clear(site);
	site->scope = scope;
	site->locals = item && item->kind == ITEM_FUNCTION ?
			       decl_list(is_new ? piece->code : region->code, item) :
			       g_array_new(FALSE, FALSE, sizeof(struct decl));
	if (!is_new)
		add_new_locals(site);
}

const struct view *site_view(const struct site *site)
{
	return views_get(site->spellings->views, site->region->path);
}

struct typing site_typing(const struct site *site)
{
	return (struct typing){ site_view(site), site->code, site->locals, true };
}

static bool is_introduced(const struct site *site, const char *name)
{
	return g_hash_table_contains(site->spellings->introduced, name);
}

bool site_lacks(const struct site *site, int token)
{
	const char *name = token_text(site->code, token);
	const struct code *file = site->region->code;
	bool is_variable = !token_is(site->code, token + 1, "(") && !name_is_upper(name);
	struct definition function;

	if (!token_is_name(site->code, token) || decl_find(site->locals, name, -1) ||
	    is_introduced(site, name) || word_in(name, "NULL true false current jiffies __func__ "))
		return false;
	if (!is_variable && code_uses(file, 0, file->n_tokens, name))
		return false;
	/* A local may share its name with a function, such as up(). */
	if (is_variable &&
	    !(token_in(site->code, token - 1, ", = & ") ||
	      (token_is(site->code, token - 1, "(") && token_is_name(site->code, token - 2))) &&
	    type_find_function(site_view(site), name, &function))
		return true;
	if (!view_declares(site_view(site), name))
		return is_variable || view_can_judge(site_view(site), name);
	return false;
}

bool site_lacks_member(const struct site *site, int token)
{
	const char *name = token_text(site->code, token);
	struct typing typing = site_typing(site);
	struct decl owner = type_at(&typing, token - 2), member;
	bool known = false;

	if (is_introduced(site, name) ||
	    (owner.type && type_find_member(typing.view, owner.type, name, &member, &known)))
		return false;
	return known || (!typing.view->unseen->len && !view_has_member(typing.view, name) &&
			 !code_mentions(site->region->code, name));
}

bool site_is_covered(const struct site *site, int token)
{
	for (unsigned int i = 0; i < site->spellings->found->len; i++) {
		const struct spelling *spelling =
			&g_array_index(site->spellings->found, struct spelling, i);

		if (spelling->name == token_text(site->code, token) &&
		    (!spelling->scope || spelling->scope == site->scope) &&
		    (!spelling->wanted || spelling->wanted(spelling, site, token)))
			return true;
	}
	return false;
}

void spelling_add(const struct site *site, struct spelling spelling, const char *metavariables,
		  const char *body)
{
	GArray *found = site->spellings->found;

	if (body && spelling.scope)
		spelling.smpl = text_of("%s@@\n%s@@\n %s(...)\n {\n <...\n%s ...>\n }\n",
					spelling.smpl ?: "", metavariables, spelling.scope, body);
	else if (body)
		spelling.smpl = text_of("%s@@\n%s@@\n%s", spelling.smpl ?: "", metavariables, body);
	for (unsigned int i = 0; i < found->len; i++) {
		struct spelling *known = &g_array_index(found, struct spelling, i);

		if (known->from != spelling.from || known->scope != spelling.scope)
			continue;
		known->ambiguous |= known->smpl != spelling.smpl;
		return;
	}
	g_array_append_val(found, spelling);
}

void spellings_print(const struct spellings *spellings, const char *depends, GString *out)
{
	for (unsigned int i = 0, count = 0; i < spellings->found->len; i++) {
		const struct spelling *spelling =
			&g_array_index(spellings->found, struct spelling, i);
		g_auto(GStrv) parts = g_strsplit(spelling->used ? spelling->smpl : "", "@@\n", -1);

		for (guint p = 1; p + 1 < g_strv_length(parts); p += 2)
			g_string_append_printf(out,
					       "\n@spelling%u%s%s disable all exists@\n%s@@\n%s\n",
					       ++count, depends ? " depends on " : "",
					       depends ?: "", parts[p], g_strchomp(parts[p + 1]));
	}
}
