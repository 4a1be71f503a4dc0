/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_DPLL_H
#define RB_LINUX_DPLL_H

#include_next <linux/dpll.h>

#ifndef HAVE_DPLL_LOCK_STATUS_ERROR
enum dpll_lock_status_error {
	DPLL_LOCK_STATUS_ERROR_NONE,
	DPLL_LOCK_STATUS_ERROR_UNDEFINED,
	DPLL_LOCK_STATUS_ERROR_MEDIA_DOWN,
	DPLL_LOCK_STATUS_ERROR_FRACTIONAL_FREQUENCY_OFFSET_TOO_HIGH,
};

#define RB_IS_lock_status_get RB_THUNKED(lock_status_get)
#define RB_THUNK_lock_status_get(name, f, table)                                                   \
	static int name(const struct dpll_device *dpll, void *priv, enum dpll_lock_status *status, \
			struct netlink_ext_ack *extack)                                            \
	{                                                                                          \
		enum dpll_lock_status_error unreported;                                            \
                                                                                                   \
		return f(dpll, priv, status, &unreported, extack);                                 \
	}
#endif

#ifndef HAVE_DPLL_CLOCK_QUALITY
#define RB_IS_clock_quality_level_get RB_GONE
#endif

#endif
