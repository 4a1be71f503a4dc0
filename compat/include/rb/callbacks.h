/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_CALLBACKS_H
#define RB_RB_CALLBACKS_H

/*
 * backports/callbacks.sed turns each ".member = f," of a driver's table into RB_OP(), and puts
 * an RB_ADAPT() ahead of the table. They give the same table back, unless the header of that
 * table defines RB_IS_<member> as one of these:
 */
/* The kernel calls it otherwise. */
#define RB_RENAMED(slot) ~, SAME, slot
/* RB_THUNK_<member>(name, f, table) defines a function "name", which goes into that slot. */
#define RB_THUNKED(slot) ~, THUNK, slot
/* The table needs more members than this one, which RB_THUNK_<member> gives. */
#define RB_JOINED(slot) ~, JOINED, slot
/* The kernel has no slot, and RB_THUNK_<member> keeps the value for a shim. */
#define RB_KEPT ~, KEPT, ~
/* The kernel has no slot, and nothing calls the function. */
#define RB_ABSENT ~, ABSENT, ~
/* The same for a value, or for a function that a rule has compiled out. */
#define RB_GONE ~, GONE, ~

#include <rb/thunk.h>

#define RB_OP(table, member, f) RB_CHOOSE(RB_OP_, table, member, f, RB_IS_##member)
#define RB_ADAPT(table, member, f) RB_CHOOSE(RB_ADAPT_, table, member, f, RB_IS_##member)

/* "is" counts as three arguments if it was defined, and as one if not. */
#define RB_CHOOSE(what, table, member, f, is...) \
	RB_CHOSEN(what, table, member, f, is, SAME, member, ~)
#define RB_CHOSEN(what, table, member, f, first, kind, slot, ...) \
	what##kind(table, RB_THUNK_##member, rb_##table##_##member, f, slot)

#define RB_OP_SAME(table, thunk, name, f, slot) .slot = f,
#define RB_OP_THUNK(table, thunk, name, f, slot) .slot = name,
#define RB_OP_JOINED(table, thunk, name, f, slot) thunk(name, f, table), .slot = f,
#define RB_OP_KEPT(...)
#define RB_OP_ABSENT(...)
#define RB_OP_GONE(...)

#define RB_ADAPT_SAME(...) RB_NO_THUNK
#define RB_ADAPT_THUNK(table, thunk, name, f, slot) thunk(name, f, table) RB_NO_THUNK
#define RB_ADAPT_JOINED RB_ADAPT_SAME
#define RB_ADAPT_KEPT RB_ADAPT_THUNK
#define RB_ADAPT_ABSENT(table, thunk, name, f, slot) static typeof(f) *const name __maybe_unused = f
#define RB_ADAPT_GONE(...) RB_NO_THUNK

/* The folders for older kernels have the last word. */
#include_next <rb/callbacks.h>

#endif
