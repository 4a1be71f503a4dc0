/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_THUNK_H
#define RB_RB_THUNK_H

/* Takes the semicolon after a macro that defines a function, or nothing. */
#define RB_NO_THUNK struct rb_no_thunk

#endif
