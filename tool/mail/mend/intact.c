// SPDX-License-Identifier: GPL-2.0-only
#include "mail/mend/intact.h"

#include <string.h>

#include "mail/text.h"

static bool is_blob(const GString *text, const char *id)
{
	g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA1);
	g_autofree char *header = g_strdup_printf("blob %zu", text->len);

	g_checksum_update(sum, (guchar *)header, (gssize)strlen(header) + 1);
	g_checksum_update(sum, (guchar *)text->str, (gssize)text->len);
	return g_str_has_prefix(g_checksum_get_string(sum), id);
}

bool file_is_intact(const struct patch_file *file, const char *text)
{
	g_auto(GStrv) lines = text_lines(file->old_path && text ? text : "");
	g_autoptr(GString) made = g_string_new(NULL);
	guint count = g_strv_length(lines), at = 0;

	for (guint h = 0; h < file->hunks->len; h++) {
		const struct patch_hunk *hunk = file->hunks->pdata[h];

		for (; at < count && at + !!hunk->old_count < hunk->old_start; at++)
			g_string_append_printf(made, "%s\n", lines[at]);
		for (guint i = 0; i < hunk->lines->len; i++) {
			const struct patch_line *line = hunk->lines->pdata[i];

			if (line->op != '+' &&
			    (at == count || strcmp(lines[at++], line->text) != 0))
				return false;
			if (line->op != '-')
				g_string_append_printf(made, "%s%s", line->text,
						       line->no_newline ? "" : "\n");
		}
	}
	for (; at < count; at++)
		g_string_append_printf(made, "%s\n", lines[at]);
	return file->new_blob && is_blob(made, file->new_blob);
}
