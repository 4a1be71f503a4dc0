/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_DIM_H
#define RB_LINUX_DIM_H

#include_next <linux/dim.h>

#ifndef HAVE_DIM_CQ_PERIOD_MODE
enum dim_cq_period_mode {
	RB_DIM_FROM_EQE = DIM_CQ_PERIOD_MODE_START_FROM_EQE,
	RB_DIM_FROM_CQE = DIM_CQ_PERIOD_MODE_START_FROM_CQE,
};
#endif

#endif
