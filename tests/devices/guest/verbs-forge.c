// SPDX-License-Identifier: GPL-2.0-only
/*
 * Requests that rdma-core would not make. The library finds these two functions ahead of libc's,
 * so a step can change a request that is otherwise right, on its way to the kernel.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <rdma/ib_user_ioctl_cmds.h>
#include <rdma/ib_user_verbs.h>
#include <rdma/rdma_user_ioctl_cmds.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "verbs.h"

struct forgery forgery = { .qp_type = -1 };

static struct ib_uverbs_attr *attribute(struct ib_uverbs_ioctl_hdr *request, unsigned int id)
{
	for (unsigned int i = 0; i < request->num_attrs; i++)
		if (request->attrs[i].attr_id == id)
			return &request->attrs[i];
	return NULL;
}

/* The extended command starts like the plain one. */
static void forge_command(uint32_t command, void *body)
{
	if (forgery.qp_type < 0 ||
	    (command & IB_USER_VERBS_CMD_COMMAND_MASK) != IB_USER_VERBS_CMD_CREATE_QP)
		return;
	((struct ib_uverbs_create_qp *)body)->qp_type = forgery.qp_type;
	forgery.made++;
}

static void forge_method(struct ib_uverbs_ioctl_hdr *request)
{
	unsigned int object = request->object_id, method = request->method_id;

	if (object == UVERBS_OBJECT_DEVICE && method == UVERBS_METHOD_INVOKE_WRITE &&
	    attribute(request, UVERBS_ATTR_CORE_IN))
		forge_command(attribute(request, UVERBS_ATTR_WRITE_CMD)->data,
			      (void *)(uintptr_t)attribute(request, UVERBS_ATTR_CORE_IN)->data);
	if (object == UVERBS_OBJECT_QP && method == UVERBS_METHOD_QP_CREATE &&
	    forgery.qp_type >= 0) {
		attribute(request, UVERBS_ATTR_CREATE_QP_TYPE)->data = forgery.qp_type;
		forgery.made++;
	}
	if (forgery.answer && object == forgery.object && attribute(request, forgery.answer)) {
		attribute(request, forgery.answer)->data = 1;
		forgery.made++;
	}
}

int ioctl(int fd, unsigned long request, ...)
{
	void *argument;
	va_list args;

	va_start(args, request);
	argument = va_arg(args, void *);
	va_end(args);
	if (request == RDMA_VERBS_IOCTL)
		forge_method(argument);
	return syscall(SYS_ioctl, fd, request, argument);
}

ssize_t write(int fd, const void *data, size_t size)
{
	typeof(write) *next = dlsym(RTLD_NEXT, "write");
	struct ib_uverbs_cmd_hdr *header = (void *)data;

	if (context && fd == context->cmd_fd) {
		char *body = (char *)(header + 1);

		if (header->command & IB_USER_VERBS_CMD_FLAG_EXTENDED)
			body += sizeof(struct ib_uverbs_ex_cmd_hdr);
		forge_command(header->command, body);
	}
	return next(fd, data, size);
}
