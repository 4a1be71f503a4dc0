// SPDX-License-Identifier: GPL-2.0-only
/*
 * Preloaded where ib_core cannot tell a device's driver, which is all that rdma-core's mana goes
 * by. It does what one more line in that provider's table would: VERBS_PCI_MATCH(0x1414, 0x00ba).
 * The layouts are those of libibverbs' private interface, whose number is in the function's name.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/netlink.h>
#include <stdint.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

struct match {
	void *data;
	uint64_t driver;
	uint16_t vendor, device;
	uint8_t kind;
};

struct provider {
	const char *name;
	uint32_t least_abi, most_abi;
	const struct match *table;
	void *rest[6];
};

void verbs_register_driver_34(const struct provider *provider);

void verbs_register_driver_34(const struct provider *provider)
{
	void (*real)(const struct provider *) = dlsym(RTLD_NEXT, __func__);
	static const struct match by_pci[2] = { { .vendor = 0x1414, .device = 0x00ba, .kind = 1 } };
	static struct provider changed;

	if (!strcmp(provider->name, "mana")) {
		changed = *provider;
		changed.table = by_pci;
		provider = &changed;
	}
	real(provider);
}

/*
 * After a list by netlink, libibverbs takes a function's first uverbs file for each of its devices,
 * and a newer mana has two. Without netlink it reads sysfs, which tells them apart.
 */
int socket(int domain, int type, int protocol)
{
	if (domain != AF_NETLINK || protocol != NETLINK_RDMA ||
	    !dlsym(RTLD_DEFAULT, "ibv_get_device_list"))
		return syscall(SYS_socket, domain, type, protocol);
	errno = EPROTONOSUPPORT;
	return -1;
}
