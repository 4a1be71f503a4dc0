/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_RDMA_IB_UMEM_H
#define RB_RDMA_IB_UMEM_H

#include_next <rdma/ib_umem.h>

#include <rdma/ib_verbs.h>

#ifndef HAVE_IB_UMEM_CHECK_REREG
/* Pages that were pinned read-only must not become writable without being pinned again. */
static inline int ib_umem_check_rereg(struct ib_umem *umem, int flags, int access)
{
	bool same_pages = umem && !(flags & IB_MR_REREG_TRANS);
	bool to_writable = (flags & IB_MR_REREG_ACCESS) && ib_access_writable(access);

	return same_pages && to_writable && !umem->writable ? -EACCES : 0;
}
#endif

#ifndef HAVE_IB_UMEM_DMABUF_REVOKE
#define ib_umem_dmabuf_get_pinned_with_dma_device(...) ERR_PTR(-EOPNOTSUPP)
/* Nothing was pinned that way, so nothing can be left to revoke. */
#define ib_umem_dmabuf_revoke(umem) WARN_ON_ONCE(umem)
#endif

#endif
