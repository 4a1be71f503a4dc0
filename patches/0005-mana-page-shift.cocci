// SPDX-License-Identifier: GPL-2.0-only
// Title: RDMA/mana_ib: use the correct page table index based on hardware page size
// Upstream: 9e517a8e9d9a303bf9bde35e5c5374795544c152
// File: drivers/infiniband/hw/mana/main.c
// Affects: gdma_page_type =
// Faulty: gdma_page_type = [^;]* - PAGE_SHIFT ;
// Present: gdma_page_type = [^;]* - MANA_PAGE_SHIFT ;
//
// The device counts page sizes from 4 KiB. With larger pages on the host, it would
// read a memory region's page table in the wrong steps.

@@
expression request, order;
@@
  request->gdma_page_type = order -
- PAGE_SHIFT
+ MANA_PAGE_SHIFT
  ;
