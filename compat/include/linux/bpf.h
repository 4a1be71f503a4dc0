/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_BPF_H
#define RB_LINUX_BPF_H

#include_next <linux/bpf.h>

#ifndef HAVE_BPF_PROG_ADD_VOID
/* The old calls fail at 32768 references, a limit on user space. A driver takes one for each queue. */
#define bpf_prog_add(prog, count) atomic_add(count, &(prog)->aux->refcnt)
#define bpf_prog_sub(prog, count) atomic_sub(count, &(prog)->aux->refcnt)
#define bpf_prog_inc(prog) bpf_prog_add(prog, 1)
#endif

#endif
