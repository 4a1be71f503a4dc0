/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_PROBE_H
#define RB_PROBE_H

/*
 * A probe that compiles answers yes. One that does not is compiled again with CONTROL defined,
 * where it describes the kernels that lack the thing. Only if that compiles is the answer no;
 * otherwise the probe is broken, or the API has a shape that we do not know.
 *
 * No answer may rest on a warning: probes are compiled with -w.
 */

/* Old headers are not self-contained. */
#include <linux/kconfig.h>
#include <linux/kernel.h>
#include <linux/module.h>

/* Probes are also compiled together, in one file. */
#define PROBE_UNIQUE __PASTE(rb_probe_, __COUNTER__)

#define PROBE_ASSERT(truth) extern char PROBE_UNIQUE[(truth) ? 1 : -1]

#ifndef CONTROL

/* Is there such a function, variable, enumerator or typedef? A macro needs no probe. */
#define PROBE_NAME(name) extern typeof(name) *PROBE_UNIQUE
#define PROBE_STRUCT(tag) PROBE_ASSERT(sizeof(struct tag))
#define PROBE_MEMBER(tag, member) extern typeof((void)((struct tag *)0)->member) *PROBE_UNIQUE
/* Has the expression the new type, or the old one? */
#define PROBE_TYPE(expr, new, old) PROBE_ASSERT(__builtin_types_compatible_p(typeof(expr), new))
/* Does the first call compile, or the second? */
#define PROBE_CALL(new, old) extern typeof((void)(new)) *PROBE_UNIQUE
/* For what some kernels lack altogether. The control shows only that the headers compile. */
#define PROBE_ONLY(probe) probe

#else

#define PROBE_NAME(name) struct rb_probe_absent *name()
#define PROBE_STRUCT(tag) \
	struct tag {      \
		int i;    \
	}
#define PROBE_MEMBER(tag, member) PROBE_ASSERT(sizeof(struct tag))
#define PROBE_TYPE(expr, new, old) PROBE_ASSERT(__builtin_types_compatible_p(typeof(expr), old))
#define PROBE_CALL(new, old) extern typeof((void)(old)) *PROBE_UNIQUE
#define PROBE_ONLY(probe) PROBE_ASSERT(1)

#endif

#define MEMBER(tag, member) (((struct tag *)0)->member)

#endif
