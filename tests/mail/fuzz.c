// SPDX-License-Identifier: GPL-2.0-only
/*
 * libFuzzer's target: all of the reader that is our own code, from decoded text to a
 * mended patch. Beside the sanitizers' findings, a patch that is accepted must have
 * safe paths, and must read back as itself.
 */
#include <stdint.h>

#include "damage.h"
#include "fixture.h"
#include "kernel/path.h"
#include "mail/mend/repair.h"
#include "mail/scan.h"
#include "util/fs.h"

/* Folders in the current one. make fills the first, and LLVMFuzzerInitialize() the second. */
#define TREE "tree"
#define CORPUS "corpus"

static GPtrArray *scan(const char *text, bool exact)
{
	g_autoptr(GPtrArray) mails = g_ptr_array_new();
	g_autoptr(GError) err = NULL;
	GPtrArray *patches;

	g_ptr_array_add(mails, (char *)text);
	patches = mail_scan("fuzz", mails, exact ? MAIL_EXACT : MAIL_ANY, &err);
	g_assert(!patches != !err);
	return patches;
}

static void check(const struct patch *patch)
{
	g_autoptr(GError) err = NULL;
	g_autoptr(rb_patch) mended = patch_repair(patch, TREE, &err);
	g_autoptr(GString) first = g_string_new(NULL), second = g_string_new(NULL);
	g_autoptr(GPtrArray) again = NULL;

	g_assert(!mended != !err);
	for (guint i = 0; i < patch->files->len; i++) {
		const struct patch_file *file = patch->files->pdata[i];

		g_assert(!file->old_path || path_check(file->old_path, NULL));
		g_assert(!file->new_path || path_check(file->new_path, NULL));
	}
	if (!mended)
		return;
	patch_format(mended, first);
	again = scan(first->str, true);
	if (again)
		patch_format(again->pdata[0], second);
	g_assert_cmpstr(first->str, ==, second->str);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autofree char *text = g_strndup((const char *)data, size);
	g_autoptr(GPtrArray) patches = scan(text ?: "", false);

	for (guint i = 0; patches && i < patches->len; i++)
		check(patches->pdata[i]);
	return 0;
}

int LLVMFuzzerInitialize(G_GNUC_UNUSED int *argc, G_GNUC_UNUSED char ***argv)
{
	g_assert(fs_write(CORPUS, "notice", NOTICE MAIL, -1, NULL));
	for (size_t i = 0; i < G_N_ELEMENTS(damages); i++) {
		g_autoptr(GString) text = g_string_new(MAIL);

		damages[i].inflict(text);
		g_assert(fs_write(CORPUS, damages[i].name, text->str, -1, NULL));
	}
	return 0;
}
