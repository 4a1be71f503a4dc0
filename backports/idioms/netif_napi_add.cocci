// SPDX-License-Identifier: GPL-2.0-only
// Replaces: netif_napi_add
// Note: netif_napi_add() takes a weight in this kernel.

@@
expression D, N, P;
@@
- netif_napi_add(D, N, P)
+ netif_napi_add(D, N, P, NAPI_POLL_WEIGHT)
