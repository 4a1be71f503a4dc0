/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_PAGE_POOL_TYPES_H
#define RB_NET_PAGE_POOL_TYPES_H

#include_next <net/page_pool/types.h>

#include <net/page_pool.h>

/* Until 6.7, a pool counted fragments only if it was asked to. */
#ifdef PP_FLAG_PAGE_FRAG
#define RB_PP_FLAG_PAGE_FRAG PP_FLAG_PAGE_FRAG
#else
#define RB_PP_FLAG_PAGE_FRAG 0
#endif

/* How XDP frees a fragment of a pool's page: see helpers.h. */
#ifdef HAVE_PAGE_POOL_FRAG_COUNT
#define RB_MEM_TYPE_FRAGMENTS MEM_TYPE_PAGE_POOL
#else
#define RB_MEM_TYPE_FRAGMENTS MEM_TYPE_PAGE_SHARED
#endif

#ifndef HAVE_PAGE_POOL_DMA_SYNC
/* helpers.h syncs each page as it is taken from the pool. */
#define PP_FLAG_DMA_SYNC_DEV 0
#endif

#endif
