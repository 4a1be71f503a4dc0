/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * Compiled once for each module, so that modinfo and sysfs tell ours from the in-box one.
 * MODULE_INFO() would bring 500 headers, to be read again at each new id.
 */
#include <rb/identity.h>

#define RB_INFO(tag, text)                                                                        \
	static const char rb_##tag[] __attribute__((__used__, section(".modinfo"), aligned(1))) = \
		#tag "=" text

RB_INFO(version, RB_RELEASE "+rb" RB_VERSION);
RB_INFO(rdma_backport, RB_VERSION);
RB_INFO(rdma_backport_source, RB_MODE " " RB_RELEASE);
RB_INFO(rdma_backport_id, RB_ID);
