/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_NET_PAGE_POOL_HELPERS_H
#define RB_NET_PAGE_POOL_HELPERS_H

#include_next <net/page_pool/helpers.h>

#include <net/page_pool/types.h>

#ifndef HAVE_PAGE_POOL_UNREF_PAGE
#define page_pool_unref_page page_pool_defrag_page
#define page_pool_put_unrefed_page page_pool_put_defragged_page
#endif

#endif
