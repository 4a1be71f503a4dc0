// SPDX-License-Identifier: GPL-2.0-only
/* 5.5 widened a program's count of references, so taking one cannot fail. */
#include "probe.h"
#include <linux/bpf.h>

PROBE_TYPE(bpf_prog_add, void(struct bpf_prog *, int), struct bpf_prog *(struct bpf_prog *, int));
