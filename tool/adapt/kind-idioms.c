// SPDX-License-Identifier: GPL-2.0-only
/* Spellings that changed all over the kernel at once. The rules are in backports/idioms/. */
#include "adapt/kinds.h"

static const char *const idioms[] = {
#include "idioms.inc"
};

/* The value of a "// Key: value" line, with a space after it for word_in(). */
static const char *field(const char *idiom, const char *key)
{
	const char *line = strstr(idiom, text_of("// %s: ", key));

	line = line ? strchr(line, ':') + 2 : "";
	return text_of("%.*s ", (int)strcspn(line, "\n"), line);
}

static bool tree_cannot(G_GNUC_UNUSED const struct spelling *spelling, const struct site *site,
			int token)
{
	const struct code *code = site->code;

	if (token_is_member(code, token) || site_view(site)->blind)
		return false;
	return site_lacks(site, token) ||
	       (token_is(code, token + 1, "(") &&
		!view_takes_arguments(site_view(site), token_text(code, token),
				      decl_count_arguments(code, token + 1)));
}

static void written_rule(const struct site *site, int token)
{
	const char *name = token_text(site->code, token);

	for (size_t i = 0; i < G_N_ELEMENTS(idioms); i++) {
		struct spelling spelling = { .from = name, .name = name, .wanted = tree_cannot };
		const char *note;

		if (!strstr(idioms[i], name) || !word_in(name, field(idioms[i], "Replaces")) ||
		    !tree_cannot(NULL, site, token))
			continue;
		note = field(idioms[i], "Note");
		spelling.note = text_of("%.*s", (int)strlen(note) - 1, note);
		spelling.smpl = strstr(idioms[i], "@@\n");
		spelling_add(site, spelling, NULL, NULL);
	}
}

/* Until 6.13 the macro itself turned the namespace into a string. -1 if that cannot be seen. */
static int tree_quotes_namespaces(const struct site *site)
{
	g_autoptr(GArray) found = view_definitions(site_view(site), intern("EXPORT_SYMBOL_NS"));

	for (unsigned int i = 0; i < found->len; i++) {
		const struct definition *macro = &g_array_index(found, struct definition, i);

		for (int t = macro->token; t < item_end_token(macro->code, macro->item); t++)
			if (token_in(macro->code, t, "# __stringify "))
				return false;
	}
	return found->len ? true : -1;
}

static bool wants_namespace(const struct spelling *spelling, const struct site *site, int token)
{
	return token_text(site->code, code_closing(site->code, token + 1) - 1) == spelling->text;
}

/* SmPL cannot take the quotes off a metavariable, so each namespace gets a rule. */
static void symbol_namespace(const struct site *site, int token)
{
	const char *macro = token_text(site->code, token), *symbol = *macro == 'E' ? "E, " : "";
	const char *from = token_text(site->code, code_closing(site->code, token + 1) - 1);
	bool quoted = *from == '"';
	int len = strspn(from + quoted, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
	struct spelling spelling = { .name = macro, .wanted = wants_namespace, .text = from };

	if (!word_in(macro, "EXPORT_SYMBOL_NS EXPORT_SYMBOL_NS_GPL MODULE_IMPORT_NS ") || !len ||
	    (int)strlen(from) != len + 2 * quoted || tree_quotes_namespaces(site) != !quoted)
		return;
	spelling.from = text_of("%s(%s%s)", macro, symbol, from);
	spelling.note = text_of("Symbol namespaces are %s in this kernel.",
				quoted ? "not quoted" : "quoted");
	spelling_add(site, spelling, *symbol ? "expression E;\n" : "",
		     text_of("- %s\n+ %s(%s%s%.*s%s)\n", spelling.from, macro, symbol,
			     quoted ? "" : "\"", len, from + quoted, quoted ? "" : "\""));
}

const struct kind idiom_kinds[] = {
	{ NULL, written_rule },
	{ NULL, symbol_namespace },
	{ NULL, NULL },
};
