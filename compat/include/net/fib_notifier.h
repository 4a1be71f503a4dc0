/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_FIB_NOTIFIER_H
#define RB_NET_FIB_NOTIFIER_H

#include_next <net/fib_notifier.h>

#ifdef HAVE_FIB_REPLACE_ONLY
#define rb_fib_event(event) (event)
#else
#define rb_fib_event(event)                                                    \
	((event) == FIB_EVENT_ENTRY_ADD || (event) == FIB_EVENT_ENTRY_APPEND ? \
		 ((event) = FIB_EVENT_ENTRY_REPLACE) :                         \
		 (event))
#endif

#ifndef HAVE_FIB_NOTIFIER_NET
/* The driver's handler acts only on routes through its own devices. */
#define register_fib_notifier(net, nb, flush, extack) register_fib_notifier(nb, flush)
#define unregister_fib_notifier(net, nb) unregister_fib_notifier(nb)
#endif

#endif
