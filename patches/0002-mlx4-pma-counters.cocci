// SPDX-License-Identifier: GPL-2.0-only
// Title: IB/mlx4: Saturate RoCE port PMA counters in case of overflow
// Upstream: 61a3855bb726cbb062ef02a31a832dea455456e0
// File: drivers/infiniband/hw/mlx4/mad.c
// Affects: -> port_xmit_data
// Faulty: -> port_(xmit|rcv)_(data|packets) = cpu_to_be32 \( \(* be64_to_cpu
// Present: ASSIGN_32BIT_COUNTER \( \w+ -> port_xmit_data ,
//
// The device's counters have 64 bits. InfiniBand's 32-bit ones must stop at their
// highest value, and a plain conversion makes them wrap.

@@
struct ib_pma_portcounters *pma;
identifier counter = { port_xmit_data, port_rcv_data, port_xmit_packets, port_rcv_packets };
expression value;
@@
- pma->counter = cpu_to_be32(value);
+ ASSIGN_32BIT_COUNTER(pma->counter, value);
