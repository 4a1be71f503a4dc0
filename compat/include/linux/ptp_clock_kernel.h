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

#ifndef HAVE_PTP_SCALED_PPM_TO_PPB
/* 1000 / 65536 */
#define scaled_ppm_to_ppb(scaled_ppm) ((long)(((s64)(scaled_ppm) + 1) * 125 >> 13))
#endif

#ifndef PTP_STRICT_FLAGS
/* No request has the flag. */
#define PTP_STRICT_FLAGS 0
#endif
#ifndef PTP_EXTTS_EDGES
#define PTP_EXTTS_EDGES (PTP_RISING_EDGE | PTP_FALLING_EDGE)
#endif

#ifndef HAVE_PTP_GETTIMEX64
/* Nobody asks for the system's time, so a driver always gets NULL. */
struct ptp_system_timestamp;

#define ptp_read_system_prets(stamps) ((void)(stamps))
#define ptp_read_system_postts(stamps) ((void)(stamps))
#define RB_IS_gettimex64 RB_THUNKED(gettime64)
#define RB_THUNK_gettimex64(name, f, table)                                  \
	static int name(struct ptp_clock_info *info, struct timespec64 *now) \
	{                                                                    \
		return f(info, now, NULL);                                   \
	}
#endif

#ifndef HAVE_PTP_ADJPHASE
#define RB_IS_adjphase RB_ABSENT
#define RB_IS_getmaxphase RB_ABSENT
#elif !defined(HAVE_PTP_GETMAXPHASE)
/* The core passes any offset on, so the thunk asks for the range. Either may come first. */
#define RB_MAX_PHASE(table) static s32 (*const rb_##table##_max_phase)(struct ptp_clock_info *)

#define RB_IS_getmaxphase RB_KEPT
#define RB_THUNK_getmaxphase(name, f, table) RB_MAX_PHASE(table) = f;

#define RB_IS_adjphase RB_THUNKED(adjphase)
#define RB_THUNK_adjphase(name, f, table)                                           \
	RB_MAX_PHASE(table);                                                        \
	static int name(struct ptp_clock_info *info, s32 offset)                    \
	{                                                                           \
		s32 most = rb_##table##_max_phase(info);                            \
                                                                                    \
		return offset > most || offset < -most ? -ERANGE : f(info, offset); \
	}
#endif

#ifndef HAVE_PTP_AUX_WORK
#include <rb/ptp_worker.h>
#endif

#endif
