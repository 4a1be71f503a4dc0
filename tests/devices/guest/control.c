// SPDX-License-Identifier: GPL-2.0-only
#include <err.h>
#include <fcntl.h>
#include <stddef.h>
#include <sys/mman.h>

#include "../model/control.h"
#include "control.h"

bool control_ask(const char *request, const char **reply)
{
	static volatile char *bar;
	static char text[CONTROL_SIZE];
	size_t i = 0;

	if (!bar)
		bar = mmap(NULL, CONTROL_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED,
			   open(CONTROL_BAR, O_RDWR | O_CLOEXEC), 0);
	if (bar == MAP_FAILED)
		err(2, "%s", CONTROL_BAR);

	do
		bar[i] = request[i];
	while (request[i++]);
	if (bar[0] != '+' && bar[0] != '-')
		errx(2, "%s does not answer", CONTROL_BAR);
	for (i = 0; (text[i] = bar[i]); i++)
		;
	*reply = text + 1;
	return text[0] == '+';
}
