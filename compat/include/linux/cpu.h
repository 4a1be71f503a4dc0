/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_CPU_H
#define RB_LINUX_CPU_H

#include_next <linux/cpu.h>

#ifndef HAVE_CPUS_READ_LOCK
#define cpus_read_lock get_online_cpus
#define cpus_read_unlock put_online_cpus
#endif

#endif
