/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_MACSEC_H
#define RB_NET_MACSEC_H

#include_next <net/macsec.h>

#ifndef HAVE_MACSEC_RX_USES_MD_DST
#define RB_IS_rx_uses_md_dst RB_GONE
#endif

#ifdef HAVE_MACSEC_UPDATE_PN
#define rb_macsec_update_pn(ctx, ours, theirs) ((ctx)->sa.update_pn)
#else
#define rb_macsec_update_pn(ctx, ours, theirs) ((ours)->next_pn != (theirs)->next_pn_halves.lower)
#endif

#endif
