/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RB_XDP_REDIRECT_H
#define RB_RB_XDP_REDIRECT_H

#include <linux/filter.h>
#include <net/page_pool/helpers.h>

#if !defined(HAVE_XDP_RELEASE_FRAME) || !defined(HAVE_PAGE_POOL_FRAG_COUNT)
#define rb_xdp_do_redirect_fragments xdp_do_redirect
#else
/*
 * xdp_do_redirect() for a driver that shares pool pages by fragment count.
 *
 * veth and cpumap here take a pool page away from its pool and free it with their skb, whatever
 * its count says; the driver would later drop its own share of a page that is someone else's.
 * So the frame leaves with ordinary page references, and its fragments are given back at once.
 */
static inline int rb_xdp_do_redirect_fragments(struct net_device *dev, struct xdp_buff *xdp,
					       struct bpf_prog *prog)
{
	struct xdp_rxq_info *rxq = xdp->rxq;
	struct page *pages[MAX_SKB_FRAGS + 1];
	struct xdp_rxq_info plain;
	int count = 0, i, err;

	if (rxq->mem.type != MEM_TYPE_PAGE_POOL)
		return xdp_do_redirect(dev, xdp, prog);

	/* Listed now, since another CPU may own the frame by the time the call returns. */
	pages[count++] = virt_to_head_page(xdp->data);
	for (i = 0; IS_ENABLED(HAVE_XDP_FRAGS) && xdp_buff_has_frags(xdp) &&
		    i < xdp_get_shared_info_from_buff(xdp)->nr_frags;
	     i++)
		pages[count++] = skb_frag_page(&xdp_get_shared_info_from_buff(xdp)->frags[i]);
	for (i = 0; i < count; i++)
		get_page(pages[i]);

	plain = *rxq;
	plain.mem = (struct xdp_mem_info){ .type = MEM_TYPE_PAGE_SHARED };
	xdp->rxq = &plain;
	err = xdp_do_redirect(dev, xdp, prog);
	xdp->rxq = rxq;

	for (i = 0; i < count; i++) {
		if (err)
			put_page(pages[i]);
		else
			page_pool_unref_page(pages[i], 1);
	}
	return err;
}
#endif

#endif
