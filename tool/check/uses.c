// SPDX-License-Identifier: GPL-2.0-only
/* Does the tree have what a new statement uses? */
#include "c/driver.h"
#include "check/checks.h"

#define MACRO_DEPTH 6

static const struct definition *definition_at(const GArray *found, unsigned int i)
{
	return &g_array_index(found, struct definition, i);
}

static bool function_had(const struct check *check, int token, int count)
{
	const struct item *item = code_item(check->old, token_item(check->new, token)->name);

	for (int i = item ? item_first_token(check->old, item) : 0;
	     item && i < item_end_token(check->old, item); i++) {
		int k = 0;

		while (k < count &&
		       token_text(check->old, i - k) == token_text(check->new, token - k))
			k++;
		if (k == count && (count > 1 || !token_is_member(check->old, i)))
			return true;
	}
	return false;
}

/* Whether the chain of members that ends here goes through a structure that is not defined. */
static bool is_out_of_sight(const struct check *check, const GArray *decls, int last)
{
	struct typing typing = { check->view, check->new, decls, false };

	for (int i = type_operand_start(check->new, last); i <= last; i++) {
		const char *type = token_is_name(check->new, i) ? type_at(&typing, i).type : NULL;
		g_autoptr(GArray) found = type ? view_definitions(check->view, type) : NULL;

		if (found && !found->len)
			return true;
	}
	return false;
}

static void check_member(const struct check *check, const GArray *decls, int i)
{
	const struct code *code = check->new;
	const char *name = token_text(code, i);
	struct typing typing = { check->view, code, decls, false };
	struct decl owner, member;
	bool known = false;

	if (token_is_name(code, i - 2) && function_had(check, i, 3))
		return;
	owner = type_at(&typing, i - 2);
	if (owner.type && owner.stars != token_is(code, i - 1, "->") && owner.stars <= 1)
		check_fault(check, name, FAULT_MISFIT,
			    "is reached with '%s', but what holds it is %s pointer here",
			    token_text(code, i - 1), owner.stars ? "a" : "no");
	if (owner.type && type_find_member(check->view, owner.type, name, &member, &known))
		return;
	if (known)
		check_fault(check, name, FAULT_NO_MEMBER, "is no member of %s in this tree",
			    owner.type);
	else if (!check->view->blind &&
		 !(check->view->unseen->len && is_out_of_sight(check, decls, i - 2)) &&
		 !decl_find(decls, name, -1) && !view_has_member(check->view, name))
		check_fault(check, name, FAULT_NO_MEMBER,
			    "is no member of any structure in this tree");
}

enum argument_role {
	ARGUMENT_VALUE,
	ARGUMENT_NAME,
	ARGUMENT_FREE
};

/* One use of a macro, within the macro that it is a part of. */
struct expansion {
	const struct code *code;
	int call;
	const GArray *parameters; /* of the macro, while its body is being read */
	const struct expansion *outer;
};

/* What a name in a macro's body stands for, if that is one token. */
static const char *expand(const struct expansion *expansion, const char *name)
{
	for (unsigned int i = 0; expansion && i < expansion->parameters->len; i++)
		if (g_array_index(expansion->parameters, struct decl, i).name == name)
			return expand(
				expansion->outer,
				token_text(expansion->code,
					   decl_argument(expansion->code, expansion->call + 1, i)));
	return name;
}

/* Devices' registers are structures, and their accessors paste the structure's name together. */
static const char *pasted_type(const struct expansion *expansion, const struct code *code,
			       int token)
{
	g_autoptr(GString) type = g_string_new("struct ");

	if (!token_is(code, token, "struct"))
		return NULL;
	do {
		g_string_append(type, expand(expansion, token_text(code, token + 1)));
		token += 2;
	} while (token_is(code, token, "##"));
	return intern(type->str);
}

/* A macro may take a member's name or part of a name where a function takes a value. */
static enum argument_role argument_role(const struct view *view, const struct code *code, int token,
					const struct expansion *outer, int depth, const char **type)
{
	int argument, call = decl_enclosing_call(code, token, &argument);
	enum argument_role role = ARGUMENT_VALUE;
	g_autoptr(GArray) found = NULL;

	if (token_is(code, token - 1, "#") || depth > MACRO_DEPTH)
		return ARGUMENT_FREE;
	if (token_in(code, token - 1, "## . -> struct ") || token_is(code, token + 1, "##"))
		return ARGUMENT_NAME;
	if (call < 0 || !token_in(code, token - 1, "( , "))
		return ARGUMENT_VALUE;
	if (argument && strstr(token_text(code, call), "offsetof")) {
		*type = pasted_type(outer, code, call + 2);
		return ARGUMENT_NAME;
	}
	found = view_definitions(view, token_text(code, call));
	if (!found->len && (view->blind || name_is_upper(token_text(code, call))))
		return ARGUMENT_FREE;
	for (unsigned int i = 0; i < found->len && !role; i++) {
		const struct definition *macro = definition_at(found, i);
		g_autoptr(GArray) parameters = macro->item->kind == ITEM_DIRECTIVE ?
						       decl_list(macro->code, macro->item) :
						       NULL;
		struct expansion expansion = { code, call, parameters, outer };
		const struct decl *parameter;

		if (!parameters || argument >= (int)parameters->len)
			continue;
		parameter = &g_array_index(parameters, struct decl, argument);
		for (int t = code_closing(macro->code, macro->token + 1);
		     t < parameter->until && role != ARGUMENT_FREE && !*type; t++) {
			if (macro->code->tokens[t].text == parameter->name &&
			    token_is_name(macro->code, t) && !token_is(macro->code, t + 1, "...")) {
				enum argument_role here = argument_role(
					view, macro->code, t, &expansion, depth + 1, type);

				role = role ?: here;
			}
		}
	}
	return role;
}

bool check_is_value(const struct view *view, const struct code *code, int token)
{
	const char *type = NULL;

	return argument_role(view, code, token, NULL, 0, &type) != ARGUMENT_NAME;
}

static bool is_macro_argument(const struct check *check, int i)
{
	const char *name = token_text(check->new, i), *type = NULL;
	enum argument_role role = argument_role(check->view, check->new, i, NULL, 0, &type);
	struct decl member;
	bool known = false;

	if (role != ARGUMENT_NAME ||
	    (type && type_find_member(check->view, type, name, &member, &known)))
		return role;
	if (known)
		check_fault(check, name, FAULT_NO_MEMBER, "is no member of %s in this tree", type);
	else if (!check->view->blind && !view_has_member(check->view, name) &&
		 !view_mentions_part(check->view, name) && !view_mentions(check->old_view, name) &&
		 !view_declares(check->view, name))
		check_fault(check, name, FAULT_MISFIT, "is nowhere in this tree");
	return true;
}

bool check_arguments(const struct view *view, const struct code *code, int call)
{
	int close = code_closing(code, call + 1);

	return token_is(code, close - 1, "__VA_ARGS__") || token_is(code, close - 2, "##") ||
	       view_takes_arguments(view, token_text(code, call),
				    decl_count_arguments(code, call + 1));
}

static void check_definitions(const struct check *check, int i)
{
	const struct code *code = check->new;
	const char *name = token_text(code, i);
	g_autoptr(GArray) found = view_definitions(check->view, name);
	bool is_call = token_is(code, i + 1, "("), all_void = found->len, all_below = found->len;

	for (unsigned int d = 0; d < found->len; d++) {
		const struct definition *definition = definition_at(found, d);
		struct signature signature;

		all_void &= decl_signature(definition->code, definition->item, &signature) &&
			    signature.is_void && definition->item->kind != ITEM_DIRECTIVE;
		all_below &=
			definition->code == code && definition->token > i && !code->tokens[i].cpp;
	}
	if (all_below && g_str_has_suffix(check->path, ".c"))
		check_fault(check, name, FAULT_MISFIT, "is defined below its new use");
	if (is_call && all_void &&
	    (token_in(code, i - 1, "= ! && || ") || token_is(code, i - 2, "if")))
		check_fault(check, name, FAULT_MISFIT, "returns nothing in this tree");
	if (is_call && !check_arguments(check->view, code, i))
		check_fault(check, name, FAULT_MISFIT, "does not take %d arguments in this tree",
			    decl_count_arguments(code, i + 1));
}

static bool is_builtin(const char *name)
{
	return g_str_has_prefix(name, "__builtin") || g_str_has_prefix(name, "CONFIG_") ||
	       word_in(name, "_Bool _Generic _Static_assert ") ||
	       (g_str_has_prefix(name, "__") && g_str_has_suffix(name, "__")) ||
	       word_in(name, "KBUILD_MODNAME defined NULL true false ");
}

/* Names that the kernel's macros make from a stem. */
static bool is_pasted(const struct view *view, const char *name)
{
	g_autoptr(GRegex) pattern = g_regex_new(
		"^(?|trace_(.+)|dev_attr_(.+)|(.+)_fops|(.+)_groups)$", G_REGEX_RAW, 0, NULL);
	g_autofree char *stem = g_regex_replace(pattern, name, -1, 0, "\\1", 0, NULL);

	return strcmp(stem, name) != 0 && view_mentions(view, intern(stem));
}

/* The driver uses it already, and does not define it: a header of another driver does. */
static bool comes_from_unseen(const struct check *check, const char *name)
{
	struct tree *tree = check->old_view->tree;
	g_autofree char *home =
		check->view->unseen->len ? driver_defines(tree, check->path, name) : NULL;

	return check->view->unseen->len && !home && driver_mentions(tree, check->path, name);
}

static bool is_known(const struct check *check, int i)
{
	const struct code *code = check->new;
	const char *name = token_text(code, i);
	bool is_variable = !token_is(code, i + 1, "(") && !name_is_upper(name);

	if (is_variable ? function_had(check, i, 1) :
			  code_uses(check->old, 0, check->old->n_tokens, name))
		return true;
	if (view_declares(check->view, name))
		return true;
	if (is_pasted(check->view, name) || (!is_variable && comes_from_unseen(check, name)))
		return true;
	/* A macro's body sees its user's locals. Outside functions, the rest are types and tables. */
	if (token_item(code, i)->kind == ITEM_FUNCTION || !is_variable)
		return false;
	return view_mentions(check->old_view, name) ||
	       (token_item(code, i)->kind != ITEM_OTHER && !token_is_name(code, i + 1));
}

/* Without the kernel's headers, only a local, or a name with the driver's prefix, can be missed. */
static bool can_judge(const struct check *check, int i)
{
	const struct code *code = check->new;

	return view_can_judge(check->view, token_text(code, i)) ||
	       (token_item(code, i)->kind == ITEM_FUNCTION && !name_is_upper(token_text(code, i)) &&
		(token_in(code, i + 1, "-> . = ") && !token_is(code, i, "current")));
}

static void check_tag(const struct check *check, int i)
{
	const struct code *code = check->new;
	g_autofree char *type =
		g_strdup_printf("%s %s", token_text(code, i - 1), token_text(code, i));
	g_autoptr(GArray) found = NULL;

	if (token_in(code, i + 1, "{ ; ") || !view_can_judge(check->view, token_text(code, i)) ||
	    view_mentions(check->old_view, token_text(code, i)))
		return;
	found = view_definitions(check->view, intern(type));
	if (!found->len && !token_is(code, i + 1, "*"))
		check_fault(check, token_text(code, i), FAULT_NO_MEMBER, "is no %s in this tree",
			    token_text(code, i - 1));
}

static bool is_register_field(const struct check *check, int i)
{
	const char *type = NULL;

	return token_is(check->new, i - 1, ",") &&
	       argument_role(check->view, check->new, i, NULL, 0, &type) == ARGUMENT_NAME && type;
}

static void check_name(const struct check *check, const GArray *decls, int i)
{
	const struct code *code = check->new;
	const struct item *item = token_item(code, i);
	const char *name = token_text(code, i);

	if (token_is(code, i - 1, "goto") || token_in(code, i - 1, "# ## define ") ||
	    token_is(code, i + 1, "##") || is_builtin(name) ||
	    (name == item->name && !code_uses(code, item_first_token(code, item), i, name)) ||
	    (code->tokens[i].cpp && decl_find(decls, name, i)))
		return;
	if (token_is_member(code, i)) {
		check_member(check, decls, i);
	} else if (token_in(code, i - 1, "struct union enum ")) {
		check_tag(check, i);
	} else if (decl_find(decls, name, i) || decl_is_enumerator(code, i)) {
		return;
	} else if (is_register_field(check, i)) {
		is_macro_argument(check, i);
	} else if (is_known(check, i)) {
		check_definitions(check, i);
	} else if (!is_macro_argument(check, i) && can_judge(check, i)) {
		check_fault(check, name, FAULT_UNDEFINED, "is not declared in this tree");
	}
}

void check_uses(const struct check *check, const struct unit *unit, const GArray *decls)
{
	const struct code *code = check->new;

	if (unit_is_label(code, unit) ||
	    (unit_is_directive(code, unit) && !token_is(code, unit->token + 1, "define")))
		return;
	for (int i = unit->token; i <= unit_last(unit); i++) {
		if (token_in(code, i, "__attribute__ asm __asm__ "))
			i = code_closing(code, i + 1);
		else if (token_is_name(code, i))
			check_name(check, decls, i);
	}
}
