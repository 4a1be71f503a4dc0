/* SPDX-License-Identifier: GPL-2.0-only */
/* Ends a precompiled header. kbuild adds this one to every file, and it refuses to be seen twice. */
#undef __LINUX_COMPILER_VERSION_H
