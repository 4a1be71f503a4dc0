/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_FILTER_H
#define RB_LINUX_FILTER_H

#include_next <linux/filter.h>

/* On the baseline, drivers get these through the header above. */
#include <linux/bpf.h>
#include <linux/if_vlan.h>

#ifndef HAVE_XDP_WARN_PROG
#define bpf_warn_invalid_xdp_action(dev, prog, action) bpf_warn_invalid_xdp_action(action)
#endif

#ifndef HAVE_XDP_DO_FLUSH
#define xdp_do_flush xdp_do_flush_map
#endif

#endif
