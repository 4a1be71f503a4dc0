// SPDX-License-Identifier: GPL-2.0-only
/*
 * modelctl WORD...: talks to the device models.
 *   phase NAME     heads what follows in the log
 *   fail N         fails the Nth command from now; 0 for none
 *   spare COMMAND  never fails that PHASE/NAME#N, or those of PHASE/FIRST..LAST
 *   only REGEX     counts only the commands that match, for "fail"
 *   outcome        "failed PHASE/NAME", "spared PHASE/NAME" or "none"
 *   quiet          waits until the driver's work queues have stopped sending commands
 *   left           fails if objects are left
 *   reset          returns to the power-on state
 * A provider's model may know more.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "control.h"

/* Several short sleeps, since one long one could pass while the host runs something else. */
static void await_quiet(void)
{
	unsigned long before = 0;
	const char *reply;

	for (int quiet = 0; quiet < 5; quiet++) {
		usleep(20000);
		control_ask("count", &reply);
		if (strtoul(reply, NULL, 10) != before)
			quiet = 0;
		before = strtoul(reply, NULL, 10);
	}
}

int main(int argc, char **argv)
{
	char request[1024] = "";
	const char *reply;
	bool ok;

	for (int i = 1; i < argc; i++) {
		size_t used = strlen(request);

		snprintf(request + used, sizeof(request) - used, "%s%s", used ? " " : "", argv[i]);
	}
	if (!strcmp(request, "quiet")) {
		await_quiet();
		return 0;
	}
	ok = control_ask(request, &reply);
	if (*reply)
		puts(reply);
	return !ok;
}
