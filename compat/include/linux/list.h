/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_LIST_H
#define RB_LINUX_LIST_H

#include_next <linux/list.h>

#ifndef HAVE_LIST_BULK_MOVE_TAIL
static inline void list_bulk_move_tail(struct list_head *head, struct list_head *first,
				       struct list_head *last)
{
	struct list_head *next, *moved = NULL;

	for (; moved != last; first = next) {
		next = first->next;
		list_move_tail(moved = first, head);
	}
}
#endif

#ifndef HAVE_LIST_IS_FIRST
#define list_is_first(entry, head) ((entry)->prev == (head))
#endif

#ifndef list_entry_is_head
#define list_entry_is_head(entry, head, member) (&(entry)->member == (head))
#endif

#endif
