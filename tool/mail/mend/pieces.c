// SPDX-License-Identifier: GPL-2.0-only
/* Where lines end in kernel code, and where mailers break them. */
#include "mail/mend/pieces.h"

#include <string.h>

#include "mail/text.h"

/* No mailer wraps lines shorter than this. */
#define WRAP_COLUMN 58
#define SHORT_LINE 40

bool pieces_are_words(const char *damaged)
{
	return !strstr(damaged, "\n+") && !strstr(damaged, "\n-");
}

void pieces_cut(struct pieces *pieces, const char *damaged, const char *path)
{
	g_autoptr(GString) text = g_string_new(damaged);

	text_replace(text, "\\s*\\\\ No newline at end of file|(?<!\\s)\\s++\\z", "");
	pieces->is_c = text_matches("\\.[ch]$", path);
	pieces->flat = pieces_are_words(damaged);
	if (pieces->flat) {
		text_replace(text, "\\s+", "\n");
		g_string_prepend(text, text->str[0] == '\n' ? "" : "\n");
	}
	pieces->bare = pieces->flat || !text_matches("\n [^*\n]", text->str) ||
		       text_matches("\n\t", text->str);
	pieces->gapless = pieces->bare && !text_matches("\n[ \t]*\n", text->str);
	pieces->text = text_lines(text->len ? text->str : "\n");
	pieces->count = g_strv_length(pieces->text);
}

void pieces_clear(struct pieces *pieces)
{
	g_strfreev(pieces->text);
}

static bool starts_word(const char *text, const char *word)
{
	size_t len = strlen(word);

	return !strncmp(text, word, len) && !g_ascii_isalnum(text[len]) && text[len] != '_';
}

int code_nesting(const char *line)
{
	int nesting = 0;

	for (; *line; line++)
		nesting += (*line == '(') - (*line == ')') +
			   100 * ((*line == '{') - (*line == '}')) +
			   10000 * (!strncmp(line, "/*", 2) - !strncmp(line, "*/", 2));
	return nesting;
}

static int code_brackets(const char *line)
{
	int depth = 0;

	for (; *line; line++)
		depth += (*line == '(') - (*line == ')');
	return depth;
}

static bool in_string(const char *line)
{
	bool inside = false;

	for (; *line; line++) {
		if (*line == '\\' && line[1])
			line++;
		else if (*line == '"')
			inside = !inside;
	}
	return inside;
}

static bool in_comment(const char *line)
{
	const char *open = g_strrstr(line, "/*");

	if (line[0] == '*' && (!line[1] || line[1] == ' '))
		open = open ?: line;
	return (open && !strstr(open, "*/")) || strstr(line, "//");
}

static char last_of(const char *line)
{
	size_t len = strlen(line);

	while (len && g_ascii_isspace(line[len - 1]))
		len--;
	return len ? line[len - 1] : '\0';
}

bool code_is_open(const char *line)
{
	char last = last_of(line);

	if (!last || in_comment(line) || *line == '#' || (*line == '.' && last == ','))
		return false;
	if (last == ',')
		return strchr(line, ' ') && !strstr(line, " = ") && !strchr(line, '}');
	return !strchr(";{}):/\\", last) && !g_str_has_suffix(line, "else");
}

bool code_is_hanging(const char *line)
{
	return last_of(line) == ')' && !code_brackets(line) &&
	       text_matches("^(?:\\} )?(?:else )?(?:if|for|while) ", line);
}

/* How much likelier it is that the line ends before next than that it goes on. */
static int ending(const struct pieces *pieces, const char *line, const char *next)
{
	char last = last_of(line);
	bool opens_block = *next == '{' || *next == ';';

	if (*next == '\\' && !next[1])
		return -COST_ABSURD;
	if (!pieces->is_c)
		return last == '\\' ? COST_ABSURD : 0;
	if (in_comment(line))
		return *next != '*'   ? -COST_ODD :
		       next[1] != '/' ? COST_ODD + COST_RARE :
		       *line == '*'   ? COST_USUAL :
					-COST_ODD - COST_RARE;
	if (in_string(line))
		return -COST_ABSURD;
	if (last == '\\' || *next == '#' || g_str_has_suffix(line, "*/"))
		return COST_ABSURD;
	if (*line == '#' && text_matches("^#(?:define|include|if\\w*|undef)$", line))
		return -COST_ABSURD;
	if (*line == '#')
		return g_ascii_islower(*next) ? 0 : -COST_ODD;
	if (g_str_has_prefix(next, "/*") && (last == ';' || last == ',' || last == '{'))
		return COST_USUAL;
	if (last == ';')
		return code_brackets(line) > 0 ? -COST_ODD : COST_ABSURD;
	/* A table's entry is one line from brace to brace. */
	if (last == '{' && !line[1])
		return *next == '.' || g_ascii_isupper(*next) ? 0 : COST_ABSURD;
	if (*line == '{')
		return code_nesting(line) > 0 ? -COST_ODD : last == ',' ? COST_ABSURD : 0;
	if (last == '{')
		return strchr(line, '=') && !strchr(line, '(') ? COST_USUAL : COST_ABSURD;
	if (last == '}')
		return starts_word(next, "else") || starts_word(next, "while") ? -COST_ODD :
		       strchr(line, '{')				       ? 0 :
										 COST_ABSURD;
	if (last == ':' && (!strchr(line, ' ') || starts_word(line, "case")))
		return opens_block ? -COST_ODD : COST_ABSURD;
	if (g_str_has_suffix(line, "else"))
		return opens_block || starts_word(next, "if") ? -COST_ABSURD : COST_ABSURD;
	if (last == ')' && code_brackets(line) <= 0 &&
	    (g_ascii_isalpha(*next) || *next == '_' || *next == '}'))
		return COST_ABSURD;
	if (last == ')' && *next == '{')
		return 0;
	if (!opens_block && code_is_hanging(line))
		return COST_ABSURD;
	if (*next == '}' && code_brackets(line) > 0 && !strchr(line, '{'))
		return COST_ABSURD;
	if (last == ',' && (*next == '.' || *next == '[') && !code_brackets(line))
		return COST_ODD + COST_RARE;
	if (last == ',' && (*next == '.' || *next == '}' || !code_is_open(line)))
		return code_brackets(line) > 0 ? -COST_RARE : COST_USUAL;
	/* A statement is broken only where it would not fit. */
	if (strchr(",&|=(?:+-<>\"", last))
		return strlen(line) + strcspn(next, " ") < SHORT_LINE ? -COST_RARE : -COST_USUAL;
	return -COST_ODD - COST_RARE;
}

static bool is_marked(const char *piece)
{
	return *piece == '+' || *piece == '-';
}

/* The first word of a piece, as it would be without a marker. */
static const char *word_at(const struct pieces *pieces, int at, bool marked)
{
	const char *word = pieces->text[at];

	if (marked && is_marked(word))
		word = word[1] || !pieces->flat || !pieces->text[at + 1] ? word + 1 :
									   pieces->text[at + 1];
	return text_skip_space(word);
}

int pieces_start_cost(const struct pieces *pieces, int at, char op)
{
	const char *piece = pieces->text[at];

	if (op != ' ') {
		/* In a run of words, -EINVAL, --i and += are seldom a marker and a line. */
		bool is_sign = pieces->flat && piece[1] &&
			       (strchr("+-=>", piece[1]) || g_ascii_isdigit(piece[1]) ||
				(piece[1] == 'E' && g_ascii_isupper(piece[2]) && piece[2] != 'X'));

		return is_sign ? COST_ABSURD : COST_FREE;
	}
	if (is_marked(piece))
		return piece[1] == *piece && pieces->bare ? COST_USUAL : 2 * COST_ABSURD;
	return pieces->bare || *piece == ' ' || !*piece ? COST_FREE : COST_ABSURD;
}

static int flat_join_cost(const struct pieces *pieces, const char *line, const char *word)
{
	int cost = MAX(ending(pieces, line, word), 0) + (strlen(line) > 90 ? COST_USUAL : 0);
	char last = last_of(line);

	if (!is_marked(word) || in_string(line))
		return cost;
	if (in_comment(line) || (!pieces->is_c && word[1] != '='))
		return cost + COST_ODD + COST_RARE;
	/* A sign on its own is a binary operator, and needs an operand before it. */
	if (!word[1])
		return cost +
		       (g_ascii_isalnum(last) || last == ')' || last == ']' ? 0 : COST_ABSURD);
	return cost + (word[1] == '#' || word[1] == '/' || word[1] == '}' || word[1] == '{' ?
			       COST_ABSURD :
			       0);
}

/* The line is a marker so far. */
static int marker_join_cost(const struct pieces *pieces, const char *piece)
{
	/* A mailer breaks after the marker only before a word that fills a line. */
	if (!pieces->flat)
		return strcspn(piece, " \t") >= SHORT_LINE && !pieces->bare ? COST_FREE :
									      2 * COST_ABSURD;
	if (is_marked(piece) && (!piece[1] || piece[1] != *piece))
		return COST_ABSURD;
	/* These start in the first column, so a marker would stick to them. */
	return *piece == '#' || starts_word(piece, "static") ? COST_ODD : COST_FREE;
}

int pieces_join_cost(const struct pieces *pieces, int at, const char *line)
{
	const char *piece = pieces->text[at], *word = word_at(pieces, at, false);
	int reach = text_width(pieces->text[at - 1], -1) + 1 + strcspn(word, " \t");
	int cost = reach < WRAP_COLUMN ? COST_ODD + COST_RARE : COST_FREE;

	if (!*line)
		return at == 1 && pieces->flat ? COST_FREE : marker_join_cost(pieces, piece);
	if (pieces->flat)
		return flat_join_cost(pieces, line, word);
	if (!*word || (g_ascii_isspace(*piece) && strchr(piece, '\t')))
		return 2 * COST_ABSURD;
	if (is_marked(piece))
		return cost + (strchr(piece, '\t') ? COST_ABSURD : COST_ODD) +
		       flat_join_cost(pieces, line, piece[1] == ' ' ? "-" : piece);
	if (g_ascii_isspace(*piece))
		return cost + COST_ABSURD;
	/* Dearer than any gain from hiding a line of context that the source lacks. */
	if (pieces->bare && ending(pieces, line, word) > COST_ODD)
		return 2 * COST_ABSURD + COST_ODD;
	if (pieces->bare)
		return cost + MAX(ending(pieces, line, word), 0) + COST_USUAL;
	return cost + (ending(pieces, line, word) >= COST_ABSURD ? COST_ODD : COST_FREE);
}

/* Whether the words from here on run into a backslash, as the rest of a macro's line does. */
static bool ends_macro_line(const struct pieces *pieces, int at)
{
	for (int end = at + SHORT_LINE / 2; at < end && pieces->text[at]; at++) {
		if (strchr("+-#", pieces->text[at][0]))
			return false;
		if (last_of(pieces->text[at]) == '\\')
			return true;
	}
	return false;
}

int pieces_end_cost(const struct pieces *pieces, int at, const char *line)
{
	const char *piece = pieces->text[at];

	if (!piece || !*line)
		return COST_FREE;
	if (!pieces->flat && (is_marked(piece) || !*piece || g_ascii_isspace(*piece)))
		return COST_FREE;
	if (pieces->flat && last_of(line) != '\\' && ends_macro_line(pieces, at))
		return COST_ABSURD;
	return MAX(-ending(pieces, line, word_at(pieces, at, true)), 0);
}
