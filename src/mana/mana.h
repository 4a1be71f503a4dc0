/* SPDX-License-Identifier: GPL-2.0-only */
/* Precompiled for mana: headers that most of its files include. */
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/etherdevice.h>
#include <linux/inetdevice.h>
#include <net/mana/mana.h>
