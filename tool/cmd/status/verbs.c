// SPDX-License-Identifier: GPL-2.0-only
/* Whether rdma-core can use a provider's devices. On the running system, libibverbs is asked. */
#include <dlfcn.h>
#include <glob.h>
#include <string.h>

#include "cmd/status/status.h"
#include "util/fs.h"

static bool has_library(const char *root, const char *name)
{
	g_autofree char *pattern = fs_join(root, "usr/lib{,64,/*-linux-*}", name);
	glob_t found;
	bool any = !glob(pattern, GLOB_BRACE, NULL, &found);

	globfree(&found);
	return any;
}

/* True also where that cannot be told: the library is loaded here, and not linked with. */
static bool can_open(const char *device)
{
	void *library = dlopen("libibverbs.so.1", RTLD_NOW | RTLD_GLOBAL | RTLD_NODELETE);
	void **(*list_devices)(int *count);
	const char *(*name_of)(void *device);
	void *(*open_device)(void *device);
	int (*close_device)(void *context);
	void (*free_list)(void **list);
	void **list, *context = NULL;

	if (!library)
		return true;
	list_devices = dlsym(library, "ibv_get_device_list");
	name_of = dlsym(library, "ibv_get_device_name");
	open_device = dlsym(library, "ibv_open_device");
	close_device = dlsym(library, "ibv_close_device");
	free_list = dlsym(library, "ibv_free_device_list");
	list = list_devices(NULL);
	for (void **entry = list; entry && *entry && !context; entry++)
		if (!strcmp(name_of(*entry), device))
			context = open_device(*entry);
	if (context)
		close_device(context);
	if (list)
		free_list(list);
	dlclose(library);
	return context;
}

static bool drives(const struct provider *provider, const char *class, const char *device)
{
	g_autofree char *link = fs_join(class, device, "device/driver/module");
	g_autofree char *target = g_file_read_link(link, NULL);
	g_autofree char *name = target ? g_path_get_basename(target) : NULL;

	for (guint i = 0; i < provider->modules->len; i++)
		if (!g_strcmp0(((struct module *)provider->modules->pdata[i])->name, name))
			return true;
	return false;
}

static char *unusable_device(const struct provider *provider)
{
	static const char class[] = "/sys/class/infiniband";
	g_autoptr(GDir) devices = g_dir_open(class, 0, NULL);
	const char *name;

	while (devices && (name = g_dir_read_name(devices)))
		if (drives(provider, class, name) && !can_open(name))
			return g_strdup_printf(
				"libibverbs cannot open %s: its provider is too old, or does not know the device on this kernel (see support.md).",
				name);
	return NULL;
}

char *verbs_fault(const char *root, const struct provider *provider, bool running)
{
	g_autofree char *driver = g_strdup_printf("etc/libibverbs.d/%s.driver", provider->name);
	g_autofree char *plugin = g_strdup_printf("{,libibverbs/}lib%s-rdmav*.so", provider->name);

	if (!fs_exists(root, driver) ||
	    (has_library(root, "libibverbs.so.1") && !has_library(root, plugin)))
		return g_strdup_printf(
			"libibverbs has no %s provider, so programs will not see the device.",
			provider->name);
	return running && !strcmp(root, "/") ? unusable_device(provider) : NULL;
}
