/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_9_LINUX_IO_MAPPING_H
#define RB_BEFORE_4_9_LINUX_IO_MAPPING_H

#include_next <linux/io-mapping.h>

#define io_mapping_map_wc(mapping, offset, size) io_mapping_map_wc(mapping, offset)

#endif
