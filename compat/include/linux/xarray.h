/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_XARRAY_H
#define RB_LINUX_XARRAY_H

#include_next <linux/xarray.h>

#ifndef HAVE_XARRAY
#include <rb/xarray.h>
#endif

#ifndef xa_for_each_range
#define xa_for_each_range(xa, index, entry, start, last)                            \
	for (index = (start), entry = xa_find(xa, &index, last, XA_PRESENT); entry; \
	     entry = xa_find_after(xa, &index, last, XA_PRESENT))
#endif

#endif
