// SPDX-License-Identifier: GPL-2.0-only
// Title: net/mlx4: Wait for the bond's work before a device goes
// File: drivers/net/ethernet/mellanox/mlx4/main.c
// Affects: queue_work \( mlx4_wq , & bond -> work \)
// Faulty: mlx4_stop_sense \( dev \) ; mlx4_unregister_device \( dev \) ; for \(
// Present: mlx4_unregister_device \( dev \) ; flush_workqueue \( mlx4_wq \) ;
//
// Each event of a port's netdev queues this work, its removal too. Since 6.6 that is on the
// module's queue, where nothing waits for it, so it may run on a device that has been freed.

@@
expression dev;
@@
  mlx4_unload_one(...)
  {
  ...
  mlx4_unregister_device(dev);
+ flush_workqueue(mlx4_wq);
  ...
  }
