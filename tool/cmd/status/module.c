// SPDX-License-Identifier: GPL-2.0-only
#include <libkmod.h>
#include <string.h>

#include "cmd/status/status.h"
#include "util/fs.h"

/* In every MODULE_VERSION of ours. sysfs shows no other field of a loaded module's modinfo. */
#define VERSION_MARK "+rb"

const char *origin_name(enum origin origin)
{
	static const char *const names[] = {
		[ORIGIN_UNKNOWN] = "unknown", [ORIGIN_ABSENT] = "absent",
		[ORIGIN_IN_BOX] = "in-box",   [ORIGIN_OURS] = "ours",
		[ORIGIN_STALE] = "stale",     [ORIGIN_OTHER] = "other",
		[ORIGIN_BROKEN] = "broken",
	};

	return names[origin];
}

static bool is_in_box(const struct kernel *kernel, const char *path)
{
	g_autofree char *folder = g_strdup_printf("/%s/kernel/", kernel->release);

	return strstr(path, folder);
}

static enum origin read_modinfo(const struct kernel *kernel, struct kmod_module *mod,
				struct module *module)
{
	enum origin origin = is_in_box(kernel, module->path) ? ORIGIN_IN_BOX : ORIGIN_OTHER;
	struct kmod_list *info = NULL, *entry;

	if (kmod_module_get_info(mod, &info) < 0) {
		/* libkmod may lack the distribution's compressor. */
		if (!g_str_has_suffix(module->path, ".ko") &&
		    g_file_test(module->path, G_FILE_TEST_EXISTS))
			return origin;
		return ORIGIN_BROKEN;
	}
	kmod_list_foreach(entry, info) {
		const char *key = kmod_module_info_get_key(entry);

		if (!strcmp(key, "rdma_backport"))
			origin = ORIGIN_OURS;
		else if (!strcmp(key, "version") && !module->version)
			module->version = g_strdup(kmod_module_info_get_value(entry));
	}
	kmod_module_info_free_list(info);
	return origin;
}

static enum origin on_disk(const struct kernel *kernel, struct kmod_ctx *ctx, struct module *module)
{
	enum origin origin = ORIGIN_ABSENT;
	struct kmod_module *mod;

	if (!ctx || kmod_module_new_from_name(ctx, module->name, &mod))
		return ORIGIN_UNKNOWN;
	module->path = g_strdup(kmod_module_get_path(mod));
	if (module->path)
		origin = read_modinfo(kernel, mod, module);
	kmod_module_unref(mod);
	return origin;
}

static enum origin origin_named(const char *name)
{
	enum origin origin = ORIGIN_BROKEN;

	while (origin != ORIGIN_UNKNOWN && strcmp(origin_name(origin), name) != 0)
		origin--;
	return origin;
}

bool origin_disagrees(enum origin disk, enum origin copy)
{
	return copy == ORIGIN_STALE ||
	       (disk == ORIGIN_OURS && (copy == ORIGIN_IN_BOX || copy == ORIGIN_OTHER));
}

/* A kernel may have several images. One that disagrees with the disk speaks for them. */
static void in_images(const GPtrArray *rows, struct module *module)
{
	module->initramfs = ORIGIN_ABSENT;
	for (guint i = 0; i < rows->len && !origin_disagrees(module->disk, module->initramfs);
	     i++) {
		char **row = rows->pdata[i];

		if (strcmp(g_strdelimit(row[0], "-", '_'), module->name) != 0)
			continue;
		module->initramfs = origin_named(row[1]);
		g_free(module->refresh);
		module->refresh = g_strdup(row[2]);
	}
}

/* The loaded module's build id note, header and all, stands in the file that it came from. */
static bool is_same_build(const char *sysfs, const struct module *module)
{
	g_autofree char *note_path = fs_join(sysfs, "notes/.note.gnu.build-id");
	g_autoptr(GMappedFile) file = g_mapped_file_new(module->path, FALSE, NULL);
	g_autofree char *note = NULL;
	gsize len;

	if (!file || !g_file_get_contents(note_path, &note, &len, NULL))
		return true;
	return memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), note, len);
}

static enum origin in_memory(const char *root, const struct module *module)
{
	g_autofree char *sysfs = fs_join(root, "sys/module", module->name);
	g_autofree char *state = fs_read(sysfs, "initstate", NULL);
	g_autofree char *version = fs_read(sysfs, "version", NULL);
	g_autofree char *taint = fs_read(sysfs, "taint", NULL);

	if (!state)
		return ORIGIN_ABSENT;
	if (!version || !strstr(version, VERSION_MARK))
		return taint && strchr(taint, 'O') ? ORIGIN_OTHER : ORIGIN_IN_BOX;
	if (module->disk == ORIGIN_OURS && !g_strcmp0(g_strchomp(version), module->version) &&
	    is_same_build(sysfs, module))
		return ORIGIN_OURS;
	return ORIGIN_STALE;
}

void modules_locate(const char *root, struct kernel *kernel)
{
	g_autoptr(GPtrArray) images = record_rows(kernel->facts, "image", 3);
	const char *const no_config[] = { NULL };
	struct kmod_ctx *ctx = kmod_new(kernel->dir, no_config);

	for (guint i = 0; i < kernel->providers->len; i++) {
		const struct provider *provider = kernel->providers->pdata[i];

		for (guint n = 0; n < provider->modules->len; n++) {
			struct module *module = provider->modules->pdata[n];

			module->disk = on_disk(kernel, ctx, module);
			in_images(images, module);
			module->memory = kernel->running ? in_memory(root, module) : ORIGIN_ABSENT;
		}
	}
	kmod_unref(ctx);
}
