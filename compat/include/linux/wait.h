/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_WAIT_H
#define RB_LINUX_WAIT_H

#include_next <linux/wait.h>

#ifndef HAVE_WAIT_QUEUE_HEAD
#define wait_queue_head __wait_queue_head
#endif

#endif
