// SPDX-License-Identifier: GPL-2.0-only
// Title: net/mlx5e: Do not free the AF_XDP buffer of a legacy request again after a failed refill
// File: drivers/net/ethernet/mellanox/mlx5/core/en_rx.c
// Affects: MLX5E_WQE_FRAG_SKIP_RELEASE [^{}]* xsk_buff_free \( \* \w+ -> xskp \)
// Present: xsk_buff_free \( \* (\w+) -> xskp \) ; \1 -> flags \|= BIT \( MLX5E_WQE_FRAG_SKIP_RELEASE \)
//
// As for a striding queue: only a newer pool ignores the second time.

@@
expression wi;
@@
- if (!(wi->flags & BIT(MLX5E_WQE_FRAG_SKIP_RELEASE)))
- 	xsk_buff_free(*wi->xskp);
+ if (!(wi->flags & BIT(MLX5E_WQE_FRAG_SKIP_RELEASE))) {
+ 	xsk_buff_free(*wi->xskp);
+ 	wi->flags |= BIT(MLX5E_WQE_FRAG_SKIP_RELEASE);
+ }
