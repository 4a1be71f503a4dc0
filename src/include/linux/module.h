/* SPDX-License-Identifier: GPL-2.0-only */
#include_next <linux/module.h>

/* A module has one version, and DKMS compares it: that one is ours, from rb/info.h. */
#undef MODULE_VERSION
#define MODULE_VERSION(version) MODULE_INFO(driver_version, version)
