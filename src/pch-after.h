/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Follows a precompiled header. gcc does not save in one that the kernel's headers made the
 * stack pointer a global register variable, and then orders instructions differently.
 */
#ifndef __GENKSYMS__
register unsigned long rb_stack_pointer asm("rsp");
#endif
