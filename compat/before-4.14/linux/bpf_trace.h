/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_14_LINUX_BPF_TRACE_H
#define RB_BEFORE_4_14_LINUX_BPF_TRACE_H

#include_next <linux/bpf_trace.h>

#define trace_xdp_exception(dev, prog, action) ((void)0)

#endif
