// SPDX-License-Identifier: GPL-2.0-only
#include "adapt/run.h"
#include "adapt/script.h"
#include "adapt/smpl.h"

static const char *merge_mark(const struct edit *edit)
{
	return text_of("\n// merge: hunk %d, line %d (", edit->hunk->number,
		       edit->first_row[OLD] + 1);
}

bool script_merges(const char *script, const struct edit *edit)
{
	return strstr(script, merge_mark(edit));
}

char *script_draft(const struct patch *patch, const struct cut *cut)
{
	g_autofree char *title = script_title(patch);
	g_autoptr(GString) rules = g_string_new(NULL);
	GString *out = g_string_new(NULL);

	g_string_printf(
		out,
		"// SPDX-License-Identifier: GPL-2.0-only\n// %s\n//\n"
		"// Edit this and pass it back with --cocci, together with the fix. Each rule named\n"
		"// " RULE_PREFIX "... must match. A merge line takes an edit from the fix itself.",
		title);
	for_each_region(cut, region) {
		const char *path = region->path ?: patch_file_path(region->file);

		for_each_edit(region, edit) {
			g_autofree char *draft = NULL;

			if (edit->state == EDIT_PLACED ||
			    (edit->state == EDIT_UNPLACED && !path_is_c(path))) {
				g_string_append_printf(out, "%s%s)", merge_mark(edit), path);
			} else if (edit->state == EDIT_UNPLACED &&
				   !edit_is_cosmetic(region, edit) && !region->is_twin) {
				draft = smpl_draft(region, edit);
				g_string_append_printf(
					rules,
					"\n// %s: found no place as it stands\n@" RULE_PREFIX
					"%d_%d exists@\n%s",
					path, edit->hunk->number, edit->first_row[OLD] + 1, draft);
			}
		}
	}
	g_string_append_printf(out, "\n%s", rules->str);
	return g_string_free(out, FALSE);
}
