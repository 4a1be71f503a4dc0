// SPDX-License-Identifier: GPL-2.0-only
#include "c/decl.h"

static const char qualifiers[] =
	"const volatile static extern register inline __iomem __user __rcu __percpu __force "
	"__maybe_unused __always_unused __packed __read_mostly __initdata ____cacheline_aligned "
	"____cacheline_aligned_in_smp ";
static const char basic_types[] = "char short int long signed unsigned float double void ";
static const char plain_typedefs[] = "bool u8 u16 u32 u64 s8 s16 s32 s64 size_t gfp_t ";

static bool is_declarer(const struct code *code, int i)
{
	const char *name = token_text(code, i);

	return token_is(code, i + 1, "(") && name_is_upper(name) &&
	       (strstr(name, "DECLARE") || strstr(name, "DEFINE") ||
		word_in(name, "LIST_HEAD HLIST_HEAD LLIST_HEAD XA_STATE "));
}

bool decl_starts(const struct code *code, int i)
{
	if (token_in(code, i, qualifiers) || token_in(code, i, basic_types) ||
	    token_in(code, i, "struct union enum typeof "))
		return true;
	if (!token_is_name(code, i))
		return false;
	if (is_declarer(code, i))
		return true;
	for (i++; token_is(code, i, "*") || token_in(code, i, qualifiers);)
		i++;
	if (token_is(code, i, "(") && token_is(code, i + 1, "*"))
		return token_is(code, i + 3, ")") && token_is(code, i + 4, "(");
	return token_is_name(code, i) &&
	       (token_in(code, i + 1, "; = , [ : ) ") || token_in(code, i + 1, qualifiers) ||
		g_str_has_prefix(token_text(code, i + 1), "__"));
}

bool unit_is_declaration(const struct code *code, const struct unit *unit)
{
	return code->is_c && unit->tokens && !unit_is_directive(code, unit) &&
	       decl_starts(code, unit->token);
}

/* Returns the token after the type, or the brace of a type that is defined in place. */
static int skip_type(const struct code *code, int i, const char **type)
{
	bool seen = false;

	for (;; i++) {
		if (token_in(code, i, qualifiers))
			continue;
		if (token_in(code, i, "struct union enum ")) {
			g_autofree char *name = g_strdup_printf("%s %s", token_text(code, i),
								token_text(code, i + 1));

			if (token_is_name(code, i + 1)) {
				*type = token_is(code, i, "enum") ? NULL : intern(name);
				i++;
			}
		} else if (!seen && token_is(code, i, "spinlock_t")) {
			*type = token_text(code, i);
		} else if (token_is(code, i, "typeof")) {
			i = code_closing(code, i + 1);
		} else if (!token_in(code, i, basic_types) && (seen || !token_is_name(code, i))) {
			return i;
		}
		seen = true;
	}
}

/* Returns the comma, semicolon or bracket that ends it. */
static int read_declarator(const struct code *code, int i, struct decl *decl)
{
	for (; i < code->n_tokens && !token_in(code, i, ", ; ) } "); i++) {
		if (decl->name && !decl->has_value && token_is(code, i, "{"))
			break;
		if (decl->has_value || decl->name) {
			decl->stars += !decl->has_value && token_is(code, i, "[");
			decl->has_value |= token_is(code, i, "=");
			i = code_closing(code, i);
		} else if (token_is(code, i, "*")) {
			decl->stars++;
		} else if (token_is(code, i, "(") && token_is_name(code, i + 2)) {
			decl->name = token_text(code, i + 2);
			decl->token = i + 2;
			decl->type = NULL;
			decl->is_plain = false;
			i = code_closing(code, i);
		} else if (token_is_name(code, i) && !token_in(code, i, qualifiers)) {
			decl->name = token_text(code, i);
			decl->token = i;
		}
	}
	return i;
}

static void read_declaration(const struct code *code, int i, int until, bool parameter,
			     GArray *decls)
{
	const char *type = NULL;
	bool is_plain, is_bool;

	while (token_in(code, i, qualifiers))
		i++;
	if (is_declarer(code, i)) {
		for (int j = i + 2, end = code_closing(code, i + 1); j < end; j++) {
			struct decl decl = {
				token_text(code, j), NULL, 0, j, until, false, false, true
			};

			if (token_is_name(code, j) && token_in(code, j - 1, "( , ") &&
			    !name_is_upper(decl.name))
				g_array_append_val(decls, decl);
		}
		return;
	}
	is_bool = token_is(code, i, "bool");
	is_plain = token_in(code, i, basic_types) || token_in(code, i, plain_typedefs) ||
		   token_is(code, i, "enum");
	i = skip_type(code, i, &type);
	if (token_is(code, i, "{")) {
		type = NULL;
		i = code_closing(code, i) + 1;
	}
	do {
		struct decl decl = {
			.type = type, .until = until, .is_plain = is_plain, .is_bool = is_bool
		};

		i = read_declarator(code, i, &decl);
		decl.has_value |= parameter;
		if (decl.name)
			g_array_append_val(decls, decl);
	} while (!parameter && token_is(code, i++, ","));
}

void decl_read(const struct code *code, int token, GArray *decls)
{
	read_declaration(code, token, G_MAXINT, false, decls);
}

static void read_parameters(const struct code *code, int open, int until, bool macro, GArray *decls)
{
	for (int i = open + 1, end = code_closing(code, open); i < end;
	     i = code_closing(code, i) + 1) {
		struct decl decl = { token_text(code, i), NULL, 0, i, until, false, false, true };

		if (i > open + 1 && !token_is(code, i - 1, ","))
			continue;
		if (macro)
			g_array_append_val(decls, decl);
		else
			read_declaration(code, i, until, true, decls);
	}
}

GArray *decl_parameters(const struct code *code, const struct item *item)
{
	GArray *decls = g_array_new(FALSE, FALSE, sizeof(struct decl));
	struct signature signature;

	if (decl_signature(code, item, &signature))
		read_parameters(code, signature.open, item_end_token(code, item),
				item->kind == ITEM_DIRECTIVE, decls);
	return decls;
}

GArray *decl_list(const struct code *code, const struct item *item)
{
	GArray *decls = decl_parameters(code, item);
	g_autoptr(GArray) blocks = g_array_new(FALSE, FALSE, sizeof(int));
	int first = item_first_token(code, item), end = item_end_token(code, item);

	g_array_append_val(blocks, end);
	for (int i = first + !item->headless; i < end; i++) {
		bool starts = i == first || token_in(code, i - 1, "; { } : ") ||
			      (code->tokens[i - 1].cpp && !code->tokens[i].cpp) ||
			      (token_is(code, i - 1, "(") && token_is(code, i - 2, "for"));

		if (token_is(code, i, "{")) {
			int close = code_closing(code, i);

			g_array_append_val(blocks, close);
		} else if (token_is(code, i, "}") && blocks->len > 1) {
			g_array_set_size(blocks, blocks->len - 1);
		} else if (starts && decl_starts(code, i)) {
			read_declaration(code, i, g_array_index(blocks, int, blocks->len - 1),
					 false, decls);
		}
	}
	return decls;
}

const struct decl *decl_find(const GArray *decls, const char *name, int token)
{
	for (int i = decls->len - 1; i >= 0; i--) {
		const struct decl *decl = &g_array_index(decls, struct decl, i);

		if (decl->name == name &&
		    (token < 0 || (decl->token <= token && token < decl->until)))
			return decl;
	}
	return NULL;
}

int decl_count_arguments(const struct code *code, int open)
{
	int end = code_closing(code, open), count = end > open + 1;

	for (int i = open + 1; i < end; i = code_closing(code, i) + 1)
		count += token_is(code, i, ",");
	return count;
}

int decl_argument_end(const struct code *code, int token)
{
	while (token < code->n_tokens && !token_in(code, token, ", ) ; "))
		token = code_closing(code, token) + 1;
	return MIN(token, code->n_tokens);
}

int decl_argument(const struct code *code, int open, int index)
{
	while (index--)
		open = decl_argument_end(code, open + 1);
	return open + 1;
}

int decl_enclosing_call(const struct code *code, int token, int *argument)
{
	int depth = 0;

	*argument = 0;
	for (int i = token - 1; i >= 0 && !token_in(code, i, "; { } "); i--) {
		depth += token_in(code, i, ") ] ") - token_in(code, i, "( [ ");
		if (depth < 0)
			return token_is(code, i, "(") && token_is_name(code, i - 1) ? i - 1 : -1;
		*argument += !depth && token_is(code, i, ",");
	}
	return -1;
}

bool decl_signature(const struct code *code, const struct item *item, struct signature *signature)
{
	int name = item_first_token(code, item), end = item_end_token(code, item), close;

	if (item->headless || item->kind == ITEM_TYPE || item->kind == ITEM_OTHER || !item->name)
		return false;
	while (name < end && code->tokens[name].text != item->name)
		name++;
	if (name == end) {
		/* The name comes from a macro: the parameters are the last brackets of the head. */
		name = item_first_token(code, item);
		while (name < end &&
		       !(token_is(code, name, ")") && token_is(code, name + 1, "(")) &&
		       !token_is(code, name + 1, "{"))
			name++;
	}
	if (name + 1 >= end || !token_is(code, name + 1, "("))
		return false;
	if (item->kind == ITEM_DIRECTIVE &&
	    code->text[code->tokens[name].offset + strlen(item->name)] != '(')
		return false;
	close = code_closing(code, name + 1);
	*signature = (struct signature){ .open = name + 1 };
	signature->variadic = token_is(code, close - 1, "...");
	signature->parameters = decl_count_arguments(code, name + 1) - signature->variadic;
	if (close == name + 3 && token_is(code, name + 2, "void"))
		signature->parameters = 0;
	for (int i = item_first_token(code, item); i < name; i++)
		signature->is_void = token_is(code, i, "void") ||
				     (signature->is_void && !token_is(code, i, "*"));
	return true;
}

bool unit_is_conditional(const struct code *code, const char *path, int unit)
{
	int depth = 0;

	for (int u = 0; u < unit; u++) {
		int word = code->statements.at[u].token + 1;

		if (unit_is_directive(code, &code->statements.at[u]))
			depth += token_in(code, word, "if ifdef ifndef ") -
				 token_is(code, word, "endif");
	}
	return depth > g_str_has_suffix(path, ".h");
}

bool decl_is_enumerator(const struct code *code, int token)
{
	int i = token;

	if (!token_is_name(code, token) || !token_in(code, token + 1, "= , } # ") ||
	    !(token_in(code, token - 1, "{ , ") || (token && code->tokens[token - 1].cpp)))
		return false;
	while (i > 0 && !token_in(code, i, "{ ; } "))
		i--;
	return token_is(code, i, "{") &&
	       (token_is(code, i - 1, "enum") || token_is(code, i - 2, "enum"));
}
