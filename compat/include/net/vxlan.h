/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_VXLAN_H
#define RB_NET_VXLAN_H

#include_next <net/vxlan.h>

#ifndef HAVE_VXLAN_BUILD_GBP_HDR
static inline void vxlan_build_gbp_hdr(struct vxlanhdr *header, const struct vxlan_metadata *md)
{
	struct vxlanhdr_gbp *gbp = (struct vxlanhdr_gbp *)header;

	if (!md->gbp)
		return;
	header->vx_flags |= VXLAN_HF_GBP;
	gbp->dont_learn |= !!(md->gbp & VXLAN_GBP_DONT_LEARN);
	gbp->policy_applied |= !!(md->gbp & VXLAN_GBP_POLICY_APPLIED);
	gbp->policy_id = htons(md->gbp & VXLAN_GBP_ID_MASK);
}
#endif

#ifndef IANA_VXLAN_UDP_PORT
#define IANA_VXLAN_UDP_PORT 4789
#endif

#endif
