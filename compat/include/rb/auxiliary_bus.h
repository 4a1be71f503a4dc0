/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_AUXILIARY_BUS_H
#define RB_RB_AUXILIARY_BUS_H

/*
 * For the file that starts a provider's core module. Where the kernel has no auxiliary bus, the
 * baseline's becomes part of that module, and is registered around the module's own life.
 */
#ifndef HAVE_AUXILIARY_BUS
#include <linux/auxiliary_bus.h>

/* The outer macro expands our prefix, and the kernel's own may not. */
#define RB_EXPORT_GPL(name) EXPORT_SYMBOL_GPL(name)
#undef pr_fmt
#include <drivers/base/auxiliary.c>

#undef module_init
#define module_init(init)                                    \
	int __init init_module(void)                         \
	{                                                    \
		int err = bus_register(&auxiliary_bus_type); \
                                                             \
		if (err)                                     \
			return err;                          \
		err = init();                                \
		if (err)                                     \
			bus_unregister(&auxiliary_bus_type); \
		return err;                                  \
	}

#undef module_exit
#define module_exit(exit)                            \
	void __exit cleanup_module(void)             \
	{                                            \
		exit();                              \
		bus_unregister(&auxiliary_bus_type); \
	}
#endif

#endif
