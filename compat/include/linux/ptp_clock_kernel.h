/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_PTP_CLOCK_KERNEL_H
#define RB_LINUX_PTP_CLOCK_KERNEL_H

#include_next <linux/ptp_clock_kernel.h>

#ifndef HAVE_ADJUST_BY_SCALED_PPM
#include <linux/math64.h>

/* scaled_ppm is in parts per million, with 16 binary places. */
static inline u64 adjust_by_scaled_ppm(u64 base, long scaled_ppm)
{
	u64 change = mul_u64_u64_div_u64(base, abs(scaled_ppm), 1000000ULL << 16);

	return scaled_ppm < 0 ? base - change : base + change;
}
#endif

#endif
