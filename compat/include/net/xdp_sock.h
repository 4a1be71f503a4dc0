/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_XDP_SOCK_H
#define RB_NET_XDP_SOCK_H

#include_next <net/xdp_sock.h>

#ifndef HAVE_XSK_TX_METADATA
/* As for a socket that has not asked for metadata, which here none can. */
struct xsk_tx_metadata;

struct xsk_tx_metadata_compl {
	u64 *tx_timestamp;
};

struct xsk_tx_metadata_ops {
	u64 (*tmo_fill_timestamp)(void *);
	void (*tmo_request_checksum)(u16, u16, void *);
};

#define xp_tx_metadata_enabled(pool) false
#define xsk_buff_get_metadata(...) NULL
#define xsk_tx_metadata_request(meta, ops, priv) ((void)(meta))
#define xsk_tx_metadata_to_compl(meta, compl ) ((void)(meta))
#define xsk_tx_metadata_complete(compl, ops, priv) ((void)(compl ), (void)(priv))
#define XSK_TX_COMPL_FITS(type) ((void)0)
#endif

#endif
