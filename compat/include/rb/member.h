/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_MEMBER_H
#define RB_RB_MEMBER_H

/*
 * backports/members.sed turns the drivers' uses of members that a kernel before 4.19 lacks into
 * rb_member(pointer, name). That is the member, unless that kernel's folder defines RB_MEMBER_<name>:
 */
/* The kernel calls it otherwise. */
#define RB_CALLED(other) ~, CALLED, other
/* The kernel has no place for it: what is written is dropped, and a read gives zero. */
#define RB_NOWHERE(type) ~, NOWHERE, type

#define rb_member(object, name) RB_CHOOSE_MEMBER(object, name, RB_MEMBER_##name)
#define RB_CHOOSE_MEMBER(object, name, is...) RB_CHOSEN_MEMBER(object, is, CALLED, name, ~)
#define RB_CHOSEN_MEMBER(object, first, kind, detail, ...) RB_FIND_##kind(object, detail)
#define RB_FIND_CALLED(object, name) ((object)->name)
#define RB_FIND_NOWHERE(object, type) (((void)(object), &(struct { typeof(type) it; }){})->it)

#endif
