/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_PTP_CLOCK_KERNEL_H
#define RB_LINUX_PTP_CLOCK_KERNEL_H

#include_next <linux/ptp_clock_kernel.h>

#ifndef HAVE_ADJUST_BY_SCALED_PPM
#include <linux/math64.h>

/* scaled_ppm is in parts per million, with 16 binary places. */
static inline u64 adjust_by_scaled_ppm(u64 base, long scaled_ppm)
{
	/* In two halves, so that a base of 32 bits cannot overflow. */
	u64 size = abs(scaled_ppm);
	u64 change = div_u64(base * (size >> 16) + (base * (size & 0xffff) >> 16), 1000000);

	return scaled_ppm < 0 ? base - change : base + change;
}
#endif

#ifdef HAVE_PTP_PEROUT_DUTY_CYCLE
#define rb_perout_on(request) ((request).on)
#else
/* No request has the flag, so none has a pulse width. */
#define PTP_PEROUT_DUTY_CYCLE 0
#define rb_perout_on(request) ((struct ptp_clock_time){})
#endif

#endif
