/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_UTIL_FS_H
#define RB_UTIL_FS_H

#include "util/error.h"

#define fs_join(...) g_build_filename(__VA_ARGS__, NULL)

char *fs_absolute(const char *path);

bool fs_exists(const char *dir, const char *name);

/* The file's text, or NULL. */
char *fs_read(const char *dir, const char *name, GError **err);

/* Replaces the file atomically, making its folders. A len of -1 means a C string. */
bool fs_write(const char *dir, const char *name, const char *data, gssize len, GError **err);

/* The regular files below dir, relative to it and sorted. Follows no symbolic link. */
GPtrArray *fs_list(const char *dir);

/* Removes a file or a tree. Follows no symbolic link. */
void fs_remove(const char *path);

/* For a variable that holds g_dir_make_tmp()'s result: the folder goes with its scope. */
void fs_tmpdir_clear(char **path);
#define auto_tmpdir __attribute__((cleanup(fs_tmpdir_clear))) char *

/*
 * The folder that holds src/, backports/ and patches/: $RDMA_BACKPORT_DATA, the
 * checkout that the program was built in, or /usr/src/rdma-backport-VERSION.
 */
char *fs_data_dir(void);

/* That, or without the DKMS package the tool's own copy of host/inspect and the manifests. */
char *fs_tool_data_dir(void);

#endif
