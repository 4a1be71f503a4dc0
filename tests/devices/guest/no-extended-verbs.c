// SPDX-License-Identifier: GPL-2.0-only
/*
 * Preloaded where ib_uverbs has no extended commands. It answers one with EINVAL, whatever the driver,
 * and today's rdma-core falls back to the plain command only after ENOSYS.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <rdma/ib_user_verbs.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t write(int fd, const void *data, size_t size)
{
	const struct ib_uverbs_cmd_hdr *header = data;
	ssize_t result = syscall(SYS_write, fd, data, size);

	if (result < 0 && errno == EINVAL && size >= sizeof(*header) &&
	    header->command >> 8 == IB_USER_VERBS_CMD_FLAG_EXTENDED >> 8)
		errno = ENOSYS;
	return result;
}
