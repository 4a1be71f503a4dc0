/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_ADAPT_SMPL_H
#define RB_ADAPT_SMPL_H

#include "place/region.h"

/* C as SmPL. A rule is given from its metavariables on: its head is the script's business. */

/* Tokens first to end, with the mark before each row. Added code keeps its comments. */
void smpl_print(GString *out, char mark, const struct code *code, int first, int end);

/* SmPL has to be told what is a type, a loop or a declaration. */
void smpl_declare(GString *out, const struct code *code, int first, int end);

/* The lines around the body of a rule that holds in one function or structure. */
void smpl_open(GString *out, const char *name, enum item_kind kind);
void smpl_close(GString *out, enum item_kind kind);

/* The edit as upstream has it, for someone to adapt. */
char *smpl_draft(const struct region *region, const struct edit *edit);

/*
 * Each of these gives rules that might turn one text into the other, the most telling first.
 * Only spatch can say whether one does.
 */

/* rule-body.c: both texts are one function or structure, and differ in one stretch. */
GPtrArray *smpl_body_rules(const struct code *before, const struct code *after);

/* rule-items.c: both texts are a few items, of which the first and the last may be the same. */
GPtrArray *smpl_item_rules(const struct code *before, const struct code *after);

#endif
