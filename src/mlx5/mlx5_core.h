/* SPDX-License-Identifier: GPL-2.0-only */
/* Precompiled for mlx5_core: headers that most of its files include. */
#include <linux/module.h>
#include <linux/pci.h>
#include <linux/etherdevice.h>
#include <linux/if_vlan.h>
#include <linux/mlx5/driver.h>
#include <linux/mlx5/fs.h>
#include <linux/mlx5/port.h>
#include <linux/mlx5/qp.h>
#include <linux/mlx5/transobj.h>
#include <linux/mlx5/vport.h>
#include <linux/rhashtable.h>
#include <net/pkt_cls.h>
#include <net/udp_tunnel.h>
#include "mlx5_core.h"
#include "fs_core.h"
#include "eswitch.h"
#ifdef CONFIG_MLX5_CORE_EN
#include "en.h"
#endif
