/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_IP_FIB_H
#define RB_NET_IP_FIB_H

#include_next <net/ip_fib.h>

#ifdef HAVE_FIB_INFO_NH
#define rb_fib_nexthop_object(fi) ((fi)->nh)
#else
/* A shorthand of the kernel's, which the drivers use as a variable's name. */
#undef fib_dev

#define rb_fib_nexthop_object(fi) false
#define fib_info_num_path(fi) ((fi)->fib_nhs)
#define fib_info_nh(fi, index) (&(fi)->fib_nh[index])
#define fib_nh_dev nh_dev
#endif

#endif
