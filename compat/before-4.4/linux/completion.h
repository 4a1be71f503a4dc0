/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_COMPLETION_H
#define RB_BEFORE_4_4_LINUX_COMPLETION_H

#include_next <linux/completion.h>

#define reinit_completion(completion) INIT_COMPLETION(*(completion))

#endif
