// SPDX-License-Identifier: GPL-2.0-only
#include "kernel/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <stdlib.h>

#include "util/fs.h"

#define BLOCK 65536
#define EXTRACT_FLAGS \
	(ARCHIVE_EXTRACT_TIME | ARCHIVE_EXTRACT_SECURE_NODOTDOT | ARCHIVE_EXTRACT_SECURE_SYMLINKS)

/* Two readers, since one would stop at the last member, ahead of the compression's checksum. */
struct reader {
	struct archive *bytes;
	struct archive *members;
	char block[BLOCK];
};

static void reader_clear(struct reader *reader)
{
	archive_read_free(reader->members);
	archive_read_free(reader->bytes);
}

static ssize_t read_block(G_GNUC_UNUSED struct archive *members, void *data, const void **block)
{
	struct reader *reader = data;

	*block = reader->block;
	return archive_read_data(reader->bytes, reader->block, BLOCK);
}

static bool reader_open(struct reader *reader, const char *file)
{
	struct archive_entry *whole;

	/* libarchive's own gzip verifies no checksum. */
	archive_read_support_filter_program_signature(reader->bytes, "gzip -dq", "\037\213", 2);
	archive_read_support_filter_bzip2(reader->bytes);
	archive_read_support_filter_lzma(reader->bytes);
	archive_read_support_filter_xz(reader->bytes);
	archive_read_support_filter_rpm(reader->bytes);
#if ARCHIVE_VERSION_NUMBER >= 3003003
	archive_read_support_filter_zstd(reader->bytes);
#endif
	archive_read_support_format_raw(reader->bytes);
	archive_read_support_format_ar(reader->members);
	archive_read_support_format_cpio(reader->members);
	archive_read_support_format_tar(reader->members);
	return !archive_read_open_filename(reader->bytes, file, BLOCK) &&
	       !archive_read_next_header(reader->bytes, &whole) &&
	       !archive_read_open(reader->members, reader, NULL, read_block, NULL);
}

static bool reader_finish(struct reader *reader)
{
	ssize_t got;

	while ((got = archive_read_data(reader->bytes, reader->block, BLOCK)) > 0)
		;
	return !got && !archive_read_close(reader->bytes);
}

static bool damaged(const struct reader *reader, GError **err)
{
	return fail(err, RB_ERROR_INPUT, "%s",
		    archive_error_string(reader->bytes)		  ?:
			    archive_error_string(reader->members) ?:
								    "its checksum is wrong");
}

static const char *relative(const char *name)
{
	while (name && (*name == '/' || g_str_has_prefix(name, "./")))
		name++;
	return name;
}

static bool extract(struct reader *reader, struct archive_entry *entry, const char *into,
		    GError **err)
{
	const char *link = relative(archive_entry_hardlink(entry));
	g_autofree char *path = fs_join(into, relative(archive_entry_pathname(entry)));
	g_autofree char *linked = link ? fs_join(into, link) : NULL;
	int code;

	if (!link && archive_entry_filetype(entry) != AE_IFREG &&
	    archive_entry_filetype(entry) != AE_IFLNK)
		return true;
	archive_entry_copy_pathname(entry, path);
	if (link)
		archive_entry_copy_hardlink(entry, linked);
	if (!archive_read_extract(reader->members, entry, EXTRACT_FLAGS))
		return true;
	code = archive_errno(reader->members);
	if (code == ENOSPC || code == EDQUOT)
		return fail(err, RB_ERROR_SYSTEM, "%s: %s", into, g_strerror(code));
	return damaged(reader, err);
}

bool archive_unpack(const char *file, const char *into, archive_filter *wanted, gconstpointer data,
		    GError **err)
{
	__attribute__((cleanup(reader_clear))) struct reader reader = {
		.bytes = archive_read_new(), .members = archive_read_new()
	};
	/* A link on the way to the folder would count as one that the archive planted. */
	g_autofree char *real = realpath(into, NULL);
	struct archive_entry *entry;
	int status;

	if (!real)
		return fail(err, RB_ERROR_SYSTEM, "%s: %s", into, g_strerror(errno));
	if (!reader_open(&reader, file))
		return damaged(&reader, err);
	/* A warning is about a name's character set. */
	while ((status = archive_read_next_header(reader.members, &entry)) == ARCHIVE_OK ||
	       status == ARCHIVE_WARN) {
		const char *name = relative(archive_entry_pathname(entry));

		if (name && wanted(name, data) && !extract(&reader, entry, real, err))
			return false;
	}
	return (status == ARCHIVE_EOF && reader_finish(&reader)) || damaged(&reader, err);
}
