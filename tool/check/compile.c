// SPDX-License-Identifier: GPL-2.0-only
#include "check/compile.h"

#include "c/driver.h"
#include "c/view.h"
#include "util/fs.h"
#include "util/run.h"

#define COMPILE_CPU_S 600
#define SHOWN_MESSAGES 10

/* A source of the driver that includes the header, directly if one does. */
static char *find_user(struct tree *tree, const char *header)
{
	g_autoptr(GPtrArray) files = driver_files(tree, header, true);
	g_autofree char *base = g_path_get_basename(header);

	for (int direct = 1; direct >= 0; direct--) {
		for (unsigned int i = 0; i < files->len; i++) {
			const char *path = files->pdata[i];
			g_autoptr(View) view = NULL;

			if (!g_str_has_suffix(path, ".c") ||
			    (direct && !strstr(tree_read(tree, path), base)))
				continue;
			view = view_new(tree, path, NULL);
			if (view_includes(view, header))
				return g_strdup(path);
		}
	}
	return NULL;
}

static bool any_includes(struct tree *tree, const GPtrArray *sources, const char *header)
{
	for (unsigned int i = 0; i < sources->len; i++) {
		g_autoptr(View) view = view_new(tree, sources->pdata[i], NULL);

		if (view_includes(view, header))
			return true;
	}
	return false;
}

static GPtrArray *find_sources(struct tree *fork)
{
	GPtrArray *sources = g_ptr_array_new_with_free_func(g_free);
	g_autoptr(GPtrArray) paths = tree_staged(fork);

	for (int headers = 0; headers < 2; headers++) {
		for (unsigned int i = 0; i < paths->len; i++) {
			const char *path = paths->pdata[i];
			char *source;

			if (!tree_read(fork, path) ||
			    !g_str_has_suffix(path, headers ? ".h" : ".c") ||
			    any_includes(fork, sources, path))
				continue;
			source = headers ? find_user(fork, path) : g_strdup(path);
			if (source)
				g_ptr_array_add(sources, source);
		}
	}
	return sources;
}

/* The kernel's own headers come from kdir, which is configured, unless the series changes them. */
static bool copy_sources(const char *dir, struct tree *tree, const char *source, GPtrArray *changed,
			 GError **err)
{
	g_autoptr(View) view = view_new(tree, source, NULL);
	g_autoptr(GPtrArray) own = driver_files(tree, source, true);

	for (unsigned int i = 0; i < view->files->len; i++) {
		const char *path = g_array_index(view->files, struct view_file, i).path;

		if ((g_str_has_prefix(path, "include/") || g_str_has_prefix(path, "arch/")) &&
		    !g_ptr_array_find_with_equal_func(own, path, g_str_equal, NULL) &&
		    !g_ptr_array_find_with_equal_func(changed, path, g_str_equal, NULL))
			continue;
		if (!fs_write(dir, path, tree_read(tree, path), -1, err))
			return false;
	}
	return true;
}

/* A path reaches make, which would expand anything but these. */
static bool is_plain(const char *path)
{
	return !path[strspn(path, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-./")];
}

/* ccflags-y would come after the kernel's own include/, whose headers would win. */
static bool write_kbuild(const char *dir, const char *source, GError **err)
{
	g_autoptr(GString) kbuild = g_string_new(
		"obj-m := object.o\nNOSTDINC_FLAGS += -I$(src)/include -I$(src)/include/uapi\n");
	g_autofree char *wrapper = g_strdup_printf("#include \"%s\"\n", source);

	for (const char *slash = source; (slash = strchr(slash + 1, '/'));)
		g_string_append_printf(kbuild, "ccflags-y += -I$(src)/%.*s\n",
				       (int)(slash - source), source);
	return fs_write(dir, "Kbuild", kbuild->str, -1, err) &&
	       fs_write(dir, "object.c", wrapper, -1, err);
}

struct build {
	bool ok;
	GPtrArray *messages; /* errors and warnings, with the tree's paths */
};

static void build_clear(struct build *build)
{
	g_clear_pointer(&build->messages, g_ptr_array_unref);
}

#define auto_build __attribute__((cleanup(build_clear))) struct build

static bool compile(struct build *build, struct tree *tree, const char *source, GPtrArray *changed,
		    const char *kdir, GError **err)
{
	auto_tmpdir tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	auto_run run = { .env = ARGV("MAKEFLAGS", "MFLAGS", "MAKELEVEL"), .cpu_s = COMPILE_CPU_S };
	g_autofree char *folder = g_strconcat("M=", tmp, NULL);
	g_autofree char *cc = g_getenv("CC") ? g_strconcat("CC=", g_getenv("CC"), NULL) : NULL;
	g_auto(GStrv) lines = NULL;

	build->messages = g_ptr_array_new_with_free_func(g_free);
	if (!tmp || !copy_sources(tmp, tree, source, changed, err) ||
	    !write_kbuild(tmp, source, err) ||
	    !run_wait(&run, ARGV("make", "-s", "-C", kdir, folder, "object.o", cc), err))
		return false;
	build->ok = !run.status;
	lines = g_strsplit(run.err->str, "\n", -1);
	for (char **line = lines; *line; line++)
		if (strstr(*line, ": error: ") || strstr(*line, ": warning: ") ||
		    strstr(*line, ": fatal error: "))
			g_ptr_array_add(
				build->messages,
				g_strdup(*line +
					 (g_str_has_prefix(*line, tmp) ? strlen(tmp) + 1 : 0)));
	return build->ok || build->messages->len ||
	       fail(err, RB_ERROR_INPUT,
		    "cannot compile against %s. Prepare it with 'make modules_prepare':\n%s", kdir,
		    g_strchomp(run.err->str));
}

static gboolean same_message(gconstpointer a, gconstpointer b)
{
	return !strcmp(strstr(a, ": "), strstr(b, ": "));
}

static bool check_source(struct compilation *compilation, struct tree *tree, struct tree *fork,
			 const char *source, GPtrArray *changed, const char *kdir, GError **err)
{
	auto_build after = { 0 };
	auto_build before = { .ok = true };
	unsigned int at;

	if (!compile(&after, fork, source, changed, kdir, err) ||
	    (after.messages->len && tree_read(tree, source) &&
	     !compile(&before, tree, source, changed, kdir, err)))
		return false;
	if (!after.ok && !before.ok) {
		g_ptr_array_add(compilation->messages, g_strdup(before.messages->pdata[0]));
		compilation->outcome = COMPILE_BROKEN;
		return true;
	}
	for (unsigned int i = 0; i < after.messages->len; i++) {
		if (before.messages &&
		    g_ptr_array_find_with_equal_func(before.messages, after.messages->pdata[i],
						     same_message, &at))
			g_ptr_array_remove_index(before.messages, at);
		else if (compilation->messages->len < SHOWN_MESSAGES)
			g_ptr_array_add(compilation->messages, g_strdup(after.messages->pdata[i]));
	}
	if (compilation->messages->len || !after.ok)
		compilation->outcome = COMPILE_FAULTY;
	return true;
}

bool compile_changes(struct compilation *compilation, struct tree *tree, struct tree *fork,
		     const char *kdir, GError **err)
{
	g_autoptr(GPtrArray) changed = tree_staged(tree), own = tree_staged(fork);
	g_autoptr(GPtrArray) sources = find_sources(fork);

	for (unsigned int i = 0; i < own->len; i++)
		g_ptr_array_add(changed, g_strdup(own->pdata[i]));
	for (unsigned int i = 0; i < sources->len && compilation->outcome == COMPILE_CLEAN; i++) {
		if (!is_plain(sources->pdata[i]))
			return fail(err, RB_ERROR_INPUT, "%s has a name that Kbuild cannot take.",
				    (char *)sources->pdata[i]);
		if (!check_source(compilation, tree, fork, sources->pdata[i], changed, kdir, err))
			return false;
		g_ptr_array_add(compilation->sources, g_strdup(sources->pdata[i]));
	}
	return true;
}
