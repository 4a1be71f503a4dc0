/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_LINUX_PM_DOMAIN_H
#define RB_LINUX_PM_DOMAIN_H

#include_next <linux/pm_domain.h>

#ifndef HAVE_DEV_PM_DOMAIN_ATTACH
/* Only a device that the firmware describes has a domain, and no auxiliary one is. */
#define dev_pm_domain_attach(dev, on) 0
#define dev_pm_domain_detach(dev, off) ((void)0)
#endif

#endif
