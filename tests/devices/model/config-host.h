/* SPDX-License-Identifier: GPL-2.0-only */
/* The few answers of QEMU's configure that its device headers need, as Debian's build has them. */
#define CONFIG_ATOMIC64 1
#define CONFIG_BYTESWAP_H 1
#define CONFIG_INT128 1
#define CONFIG_IOVEC 1
#define CONFIG_LINUX 1
#define CONFIG_POSIX 1
#define CONFIG_TCG 1
#define HAVE_SYSTEM_FUNCTION 1
