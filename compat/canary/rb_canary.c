// SPDX-License-Identifier: GPL-2.0-only
#include <linux/module.h>

MODULE_DESCRIPTION("Proves that a module can be built");
MODULE_LICENSE("GPL");
