/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PORT_CODE_H
#define RB_PORT_CODE_H

#include <string.h>

#include "kernel/tree.h"

/*
 * Source text, a whole file or one side of a hunk, cut up at three sizes: tokens, statements
 * and top-level items. Nothing is preprocessed and any text is accepted, since a hunk starts
 * and ends anywhere. Token texts and item names are interned: compare their pointers.
 */

enum token_kind {
	TOKEN_NAME,
	TOKEN_KEYWORD,
	TOKEN_LITERAL,
	TOKEN_PUNCT
};

struct token {
	const char *text;
	int row;
	int offset;
	int unit; /* its statement */
	enum token_kind kind : 8;
	bool cpp; /* part of a directive */
};

struct row {
	const char *text; /* in code->text; len leaves the newline out */
	int len;
	int indent; /* in columns */
	guint64 key; /* of everything but white space; 0 for a blank row */
	guint64 comment; /* the same, of its comments alone */
	bool in_comment; /* at its start */
	bool in_directive; /* continues the row above */
	int item; /* -1 between items */
};

/*
 * Whole rows that belong together, however they are wrapped: a statement, the head of an if or
 * a loop, a label, a brace, a directive, an element of a table.
 */
struct unit {
	int first, end; /* rows */
	int token, tokens;
	guint64 key;
	int indent;
	int item;
	bool telling; /* it names something, unlike "}" or "return err;" */
	bool cut_head, cut_tail; /* by the edge of the hunk, perhaps */
};

enum item_kind {
	ITEM_OTHER,
	ITEM_FUNCTION,
	ITEM_PROTOTYPE,
	ITEM_TYPE,
	ITEM_DIRECTIVE
};

struct item {
	const char *name; /* "f", "struct s", "MACRO(argument)", or NULL */
	enum item_kind kind;
	int unit, end;
	bool headless; /* it began above the hunk */
};

struct units {
	struct unit *at;
	int len;
};

typedef struct code {
	char *text;
	bool is_c;
	struct token *tokens;
	struct row *rows;
	struct item *items;
	int n_tokens, n_rows, n_items;
	struct units statements;
	struct units lines; /* each row that is not blank, comments too */
} Code;

/* The one copy of a string, which lasts as long as the program. */
const char *intern(const char *text);

bool path_is_c(const char *path);

/* heading is NULL for a whole file, else what follows the hunk's @@. */
struct code *code_parse(const char *text, bool is_c, const char *heading);
void code_free(struct code *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Code, code_free)

/* A file of the tree, parsed once. NULL if it is missing. */
const struct code *tree_code(struct tree *tree, const char *path);

/* Fills in tokens and rows alone; code_parse() does this first. */
void code_lex(struct code *code, bool fragment);

guint64 key_mix(guint64 key, guint64 value);

/* Rows first to end, with their newlines. */
char *code_rows(const struct code *code, int first, int end);
/* The first unit that ends below this row, or units->len. */
int units_from_row(const struct units *units, int row);
/* The token that closes the bracket at this one, or n_tokens. */
int code_closing(const struct code *code, int token);
/* The item of this name, a definition before a prototype, or NULL. */
const struct item *code_item(const struct code *code, const char *name);
int item_first_token(const struct code *code, const struct item *item);
int item_end_token(const struct code *code, const struct item *item);
guint64 item_key(const struct code *code, const struct item *item);
/* The row where the comment that stands right above this row starts, else the row itself. */
int code_comment_above(const struct code *code, int row);
/* Whether the name is among tokens first to end, other than as a member. */
bool code_uses(const struct code *code, int first, int end, const char *name);
bool code_same_tokens(const struct code *a, const struct code *b);

/* Safe for any index. */
static inline const char *token_text(const struct code *code, int i)
{
	return i >= 0 && i < code->n_tokens ? code->tokens[i].text : "";
}

static inline bool token_is(const struct code *code, int i, const char *text)
{
	return !strcmp(token_text(code, i), text);
}

static inline bool token_is_name(const struct code *code, int i)
{
	return i >= 0 && i < code->n_tokens && code->tokens[i].kind == TOKEN_NAME;
}

/* words is a list with a space after each. */
bool word_in(const char *word, const char *words);

static inline bool token_in(const struct code *code, int i, const char *words)
{
	return word_in(token_text(code, i), words);
}

static inline bool token_is_member(const struct code *code, int i)
{
	return token_in(code, i - 1, ". -> ");
}

static inline const struct unit *token_unit(const struct code *code, int i)
{
	return &code->statements.at[code->tokens[i].unit];
}

static inline const struct item *token_item(const struct code *code, int i)
{
	return &code->items[token_unit(code, i)->item];
}

bool name_is_upper(const char *name);
/* Whether a token says more than "err", "0" or "return" do. */
bool token_is_telling(const struct code *code, int i);

static inline int unit_last(const struct unit *unit)
{
	return unit->token + unit->tokens - 1;
}

bool unit_is_directive(const struct code *code, const struct unit *unit);
bool unit_is_label(const struct code *code, const struct unit *unit);
bool unit_is_case(const struct code *code, const struct unit *unit);
bool unit_is_jump(const struct code *code, const struct unit *unit);
/* The head of an if, an else or a loop, with or without its brace. */
bool unit_is_control(const struct code *code, const struct unit *unit);
/* Such a head without a brace: it governs the next statement alone. */
bool unit_is_braceless(const struct code *code, const struct unit *unit);
/* The share of names and literals that two units have in common, in percent. */
int unit_likeness(const struct code *a, const struct unit *u, const struct code *b,
		  const struct unit *v);

#endif
