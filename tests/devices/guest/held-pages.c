// SPDX-License-Identifier: GPL-2.0-only
/*
 * Prints the number of pages that no counter of the kernel explains. A driver's buffers are
 * among them. The second number goes by the list of slab caches, in place of their counter.
 *
 * Free pages move between a zone and its per-processor lists by the thousand, so both counts must
 * come from the same record of /proc/zoneinfo. The other counters cannot be read in that instant,
 * so a figure counts only once it has stood for a second.
 */
#define _GNU_SOURCE
#include <err.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define PAUSE_US 200000
#define STEADY_READINGS 6
#define MAX_READINGS 600
/* Each processor keeps a few pages' worth of every counter to itself. */
#define DRIFT 8

static char text[1 << 16];

static void read_text(const char *path)
{
	int file = open(path, O_RDONLY);
	size_t size = 0;
	ssize_t got;

	while ((got = read(file, text + size, sizeof(text) - 1 - size)) > 0)
		size += got;
	if (got < 0)
		err(1, "%s", path);
	if (size == sizeof(text) - 1)
		errx(1, "%s is too long", path);
	text[size] = 0;
	close(file);
}

/* Of the numbers that follow @label. */
static long sum(const char *label)
{
	long total = 0;

	for (char *at = text; (at = strstr(at, label));)
		total += strtol(at + strlen(label), &at, 10);
	return total;
}

/* Before Linux 4.7 there is only the kernel's own timer for this. */
static void fold_counters(void)
{
	int file = open("/proc/sys/vm/stat_refresh", O_WRONLY);

	if (file < 0)
		return;
	if (write(file, "1", 1) < 0)
		err(1, "stat_refresh");
	close(file);
}

/* Since Linux 5.19 a frame that has been read may wait to be freed until its processor receives. */
static void free_deferred_frames(void)
{
	struct sockaddr_in discard = { AF_INET, htons(9), { htonl(INADDR_LOOPBACK) } };
	int sender = socket(AF_INET, SOCK_DGRAM, 0);

	for (long cpu = sysconf(_SC_NPROCESSORS_ONLN); cpu--;) {
		cpu_set_t only;

		CPU_ZERO(&only);
		CPU_SET(cpu, &only);
		if (sched_setaffinity(0, sizeof(only), &only) ||
		    sendto(sender, "", 1, 0, (void *)&discard, sizeof(discard)) < 0)
			err(1, "loopback on processor %ld", cpu);
	}
	close(sender);
}

static long held_now(void)
{
	long kib;

	fold_counters();
	read_text("/proc/meminfo");
	kib = sum("MemTotal:") - sum("\nSlab:") - sum("\nAnonPages:") - sum("\nCached:") -
	      sum("\nPageTables:") - sum("\nVmallocUsed:") - sum("\nPercpu:");
	read_text("/proc/zoneinfo");
	return kib / (getpagesize() / 1024) - sum(" pages free ") - sum(" count: ");
}

/* What the counter of slab pages has beyond the caches' own: large allocations, and its errors. */
static long slab_beyond_caches(void)
{
	long pages;

	read_text("/proc/meminfo");
	pages = sum("\nSlab:") / (getpagesize() / 1024);
	read_text("/proc/slabinfo");
	for (char *line = text; (line = strchr(line + 1, '\n'));) {
		long each, slabs;

		if (sscanf(line,
			   "%*s %*d %*d %*d %*d %ld : tunables %*d %*d %*d : slabdata %*d %ld",
			   &each, &slabs) == 2)
			pages -= each * slabs;
	}
	return pages;
}

int main(void)
{
	int steady = 1;
	long first;

	free_deferred_frames();
	first = held_now();
	for (int i = 0; i < MAX_READINGS; i++) {
		long held;

		usleep(PAUSE_US);
		held = held_now();
		if (labs(held - first) > DRIFT) {
			first = held;
			steady = 1;
		} else if (++steady == STEADY_READINGS) {
			printf("%ld,%ld\n", held, held + slab_beyond_caches());
			return 0;
		}
	}
	errx(1, "the number of pages in use does not come to rest");
}
