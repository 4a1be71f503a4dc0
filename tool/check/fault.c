// SPDX-License-Identifier: GPL-2.0-only
#include "check/fault.h"

void check_fault(const struct check *check, const char *name, enum fault_kind kind,
		 const char *format, ...)
{
	struct fault fault = { name, check->path, NULL, kind };
	va_list args;

	va_start(args, format);
	fault.why = g_strdup_vprintf(format, args);
	va_end(args);
	for (unsigned int i = 0; i < check->faults->len; i++) {
		const struct fault *known = &g_array_index(check->faults, struct fault, i);

		if (known->name == name && !strcmp(known->why, fault.why)) {
			g_free(fault.why);
			return;
		}
	}
	g_array_append_val(check->faults, fault);
}
