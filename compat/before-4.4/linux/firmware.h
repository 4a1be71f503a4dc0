/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_BEFORE_4_4_LINUX_FIRMWARE_H
#define RB_BEFORE_4_4_LINUX_FIRMWARE_H

#include_next <linux/firmware.h>

#define request_firmware_direct request_firmware

#endif
