/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_EVENTFD_H
#define RB_LINUX_EVENTFD_H

#include_next <linux/eventfd.h>

#ifndef HAVE_EVENTFD_SIGNAL_ONE
#define eventfd_signal(ctx) eventfd_signal(ctx, 1)
#endif

#endif
