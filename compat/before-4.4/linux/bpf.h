/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_BPF_H
#define RB_BEFORE_4_4_LINUX_BPF_H

#include_next <linux/bpf.h>

/* There is never a program. */
#include <linux/atomic.h>

struct bpf_prog {
	struct {
		atomic_t refcnt;
	} * aux;
};

#define bpf_prog_put(prog) WARN_ON_ONCE(prog)

#endif
