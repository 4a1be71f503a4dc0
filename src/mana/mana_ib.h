/* SPDX-License-Identifier: GPL-2.0-only */
/* Precompiled for mana_ib: headers that most of its files include. */
#include <linux/module.h>
#include <rdma/ib_verbs.h>
#include <rdma/ib_mad.h>
#include <rdma/ib_umem.h>
#include <rdma/uverbs_ioctl.h>
#include <net/mana/mana.h>
