// SPDX-License-Identifier: GPL-2.0-only
/* The verbs program's steps for mlx4 alone. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <sys/timex.h>
#include <time.h>
#include <unistd.h>

#include "verbs.h"

#define PERCENT (10000L << 16)

static double seconds(clockid_t clock)
{
	struct timespec now = {};

	clock_gettime(clock, &now);
	return now.tv_sec + now.tv_nsec / 1e9;
}

/* Reads both clocks at one moment: again, if the host ran something else in between. */
static void read_both(clockid_t clock, double *device, double *system)
{
	do {
		*system = seconds(CLOCK_MONOTONIC_RAW);
		*device = seconds(clock);
	} while (seconds(CLOCK_MONOTONIC_RAW) - *system > 0.001);
}

static bool runs_at(clockid_t clock, int percent)
{
	struct timex request = { .modes = ADJ_FREQUENCY, .freq = (percent - 100) * PERCENT };
	double device[2], system[2];
	int measured;

	if (!CALL(clock_adjtime, clock, &request))
		return false;
	read_both(clock, &device[0], &system[0]);
	usleep(500000);
	read_both(clock, &device[1], &system[1]);
	measured = 100 * (device[1] - device[0]) / (system[1] - system[0]) + 0.5;
	return EXPECT(measured, percent);
}

/* The PTP clock, whose frequency older kernels set in other units. */
static bool step_ptp(void)
{
	int fd = open("/dev/ptp0", O_RDWR);
	clockid_t clock = ~(unsigned int)fd << 3 | 3;
	bool ok;

	if (!succeeded("open", fd < 0 ? -1 : 0))
		return false;
	ok = runs_at(clock, 105) && runs_at(clock, 97) && runs_at(clock, 100);
	close(fd);
	return ok;
}

const struct step provider_steps[] = {
	{ "ptp", step_ptp },
	{},
};
