// SPDX-License-Identifier: GPL-2.0-only
#include "util/swap.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "util/fs.h"

struct entry {
	char *path;
	char *old, *new; /* files beside it; NULL for no file */
};

struct swap {
	GPtrArray *entries;
	GPtrArray *folders; /* that were made */
	bool done;
	sigset_t signals;
};

static void entry_free(gpointer data)
{
	struct entry *entry = data;

	if (entry->old)
		unlink(entry->old);
	if (entry->new)
		unlink(entry->new);
	g_free(entry->old);
	g_free(entry->new);
	g_free(entry->path);
	g_free(entry);
}

struct swap *swap_new(void)
{
	struct swap *swap = g_new0(struct swap, 1);
	sigset_t all;

	swap->entries = g_ptr_array_new_with_free_func(entry_free);
	swap->folders = g_ptr_array_new_with_free_func(g_free);
	/* An interrupt waits until all is whole again, one way or the other. */
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &swap->signals);
	return swap;
}

void swap_free(struct swap *swap)
{
	g_ptr_array_unref(swap->entries);
	for (guint i = swap->folders->len; !swap->done && i--;)
		rmdir(swap->folders->pdata[i]);
	g_ptr_array_unref(swap->folders);
	sigprocmask(SIG_SETMASK, &swap->signals, NULL);
	g_free(swap);
}

static bool folder_make(struct swap *swap, const char *dir)
{
	g_autofree char *parent = g_path_get_dirname(dir);

	if (g_file_test(dir, G_FILE_TEST_IS_DIR))
		return true;
	if (!folder_make(swap, parent) || mkdir(dir, 0777))
		return false;
	g_ptr_array_add(swap->folders, g_strdup(dir));
	return true;
}

/* With the owner and mode of the file at path, as far as we may give them. Sets errno. */
static bool write_beside(const char *path, const char *text, char **name)
{
	g_autofree char *dir = g_path_get_dirname(path);
	size_t left = strlen(text);
	struct stat st;
	int fd, saved;
	bool ok;

	*name = fs_join(dir, ".rdma-backport-XXXXXX");
	fd = g_mkstemp_full(*name, O_WRONLY | O_CLOEXEC, 0666);
	if (fd < 0) {
		g_clear_pointer(name, g_free);
		return false;
	}
	if (!lstat(path, &st))
		fchmod(fd, st.st_mode & (fchown(fd, st.st_uid, st.st_gid) ? 0777 : 07777));
	for (ssize_t n; left && (n = write(fd, text, left)) > 0; left -= n)
		text += n;
	ok = !left && !fsync(fd);
	saved = errno;
	if (close(fd))
		return false;
	errno = saved;
	return ok;
}

bool swap_add(struct swap *swap, const char *path, const char *before, const char *after,
	      GError **err)
{
	g_autofree char *dir = g_path_get_dirname(path);
	struct entry *entry = g_new0(struct entry, 1);

	entry->path = g_strdup(path);
	g_ptr_array_add(swap->entries, entry);
	return ((!before || write_beside(path, before, &entry->old)) &&
		(!after || (folder_make(swap, dir) && write_beside(path, after, &entry->new)))) ||
	       fail(err, RB_ERROR_SYSTEM, "cannot write %s: %s", path, g_strerror(errno));
}

static bool put(const char *path, char **file)
{
	if (!*file)
		return !unlink(path) || errno == ENOENT;
	if (rename(*file, path))
		return false;
	g_clear_pointer(file, g_free);
	return true;
}

bool swap_run(struct swap *swap, GError **err)
{
	struct entry **entries = (struct entry **)swap->entries->pdata;
	g_autoptr(GString) why = NULL;
	guint done = 0;

	while (done < swap->entries->len && put(entries[done]->path, &entries[done]->new))
		done++;
	swap->done = done == swap->entries->len;
	if (swap->done)
		return true;
	why = g_string_new(NULL);
	g_string_printf(why, "cannot replace %s: %s", entries[done]->path, g_strerror(errno));
	while (done--) {
		g_autofree char *kept = NULL;

		if (put(entries[done]->path, &entries[done]->old))
			continue;
		kept = g_steal_pointer(&entries[done]->old);
		g_string_append_printf(why, ". %s stays changed, and was %s", entries[done]->path,
				       kept ?: "not there");
	}
	return fail(err, RB_ERROR_SYSTEM, "%s", why->str);
}
