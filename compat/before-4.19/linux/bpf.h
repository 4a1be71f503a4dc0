/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_19_LINUX_BPF_H
#define RB_BEFORE_4_19_LINUX_BPF_H

#include_next <linux/bpf.h>

/* Taking a reference fails only at a limit on user space. A driver takes one for each queue. */
#define bpf_prog_add(prog, count) atomic_add(count, &(prog)->aux->refcnt)
#define bpf_prog_sub(prog, count) atomic_sub(count, &(prog)->aux->refcnt)

#endif
