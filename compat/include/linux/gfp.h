/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_GFP_H
#define RB_LINUX_GFP_H

#include_next <linux/gfp.h>

#ifndef __GFP_DIRECT_RECLAIM
#define __GFP_DIRECT_RECLAIM __GFP_WAIT
#define gfpflags_allow_blocking(gfp) (!!((gfp)&__GFP_WAIT))
#endif

#endif
