// SPDX-License-Identifier: GPL-2.0-only
/* Cuts text into patches, and picks the series out of a thread. */
#include "mail/scan.h"

#include <stdlib.h>
#include <string.h>

#include "mail/diff.h"
#include "mail/limits.h"
#include "mail/mend/unwrap.h"
#include "mail/meta.h"
#include "mail/text.h"

/* No changelog is this long, so what stands further above a diff is the page's. */
#define MAX_PREAMBLE 65536

struct found {
	struct patch *patch;
	struct meta_place place;
	unsigned int wrapping;
	char *diffstat;
};

static void found_clear(gpointer data)
{
	struct found *found = data;

	patch_free(found->patch);
	g_free(found->diffstat);
}

static struct found *found_add(GArray *all, const char *origin, const char *preamble,
			       unsigned int wrapping)
{
	struct found found = { patch_new(origin), .wrapping = wrapping };

	meta_read(found.patch, preamble, &found.place);
	found.diffstat = text_find("^ *(\\d+ files? changed, \\d+ [id].*)\\s*\\z", preamble);
	for (unsigned int bit = 1; bit <= WRAP_LAST; bit <<= 1)
		if (wrapping & bit)
			patch_note_repair(found.patch, unwrap_describe(bit));
	g_array_append_val(all, found);
	return &g_array_index(all, struct found, all->len - 1);
}

/* Refuses an outsize patch before any time goes into mending it. */
static bool check_size(char **lines, GError **err)
{
	unsigned int hunks = 0, files = 0;

	for (; *lines && hunks <= MAIL_MAX_HUNKS && files <= MAIL_MAX_HUNKS; lines++) {
		if (strchr("ScF", **lines) && meta_starts_patch(*lines))
			hunks = files = 0;
		hunks += g_str_has_prefix(*lines, "@@ -");
		files += g_str_has_prefix(*lines, "diff -");
	}
	return MAX(hunks, files) <= MAIL_MAX_HUNKS ||
	       fail(err, RB_ERROR_INPUT, "a patch has over %d hunks. Split it.", MAIL_MAX_HUNKS);
}

static bool text_scan(GArray *all, const char *origin, GString *text, struct diff_reader *reader,
		      GError **err)
{
	g_autoptr(GString) between = g_string_new(NULL);
	unsigned int wrapping = 0, count = 0;
	struct found *found = NULL;
	g_auto(GStrv) lines = NULL;

	for (const char *p = text->str; *p; p++)
		count += *p == '\n' || (*p == '\r' && p[1] != '\n');
	if (count > MAIL_MAX_LINES)
		return fail(err, RB_ERROR_INPUT, "it has over %d lines. Give the fix alone.",
			    MAIL_MAX_LINES);
	if (!reader->exact) {
		wrapping = unwrap(text);
		diff_mend_headers(text);
	}
	if (!reader->exact &&
	    text_matches("^[-+ ](?:=09|.*? =3D)", strstr(text->str, "\n@@ -") ?: ""))
		return fail(
			err, RB_ERROR_INPUT,
			"the diff is quoted-printable, and no header says so. Save the mail with its headers.");
	lines = text_lines(text->str);
	if (!check_size(lines, err))
		return false;
	for (char **line = lines; *line;) {
		if (!diff_starts(line)) {
			if (g_str_has_prefix(*line, "@@ -") && (found || !all->len))
				return fail(
					err, RB_ERROR_INPUT,
					"the hunk '%.40s' has no file names above it. Save the whole mail again.",
					*line);
			g_string_append_printf(between, "%s\n", *line++);
			continue;
		}
		if (!found || meta_starts_patch(between->str))
			found = found_add(all, origin,
					  between->str + between->len -
						  MIN(between->len, MAX_PREAMBLE),
					  wrapping);
		if (all->len > MAIL_MAX_PATCHES)
			return fail(err, RB_ERROR_INPUT,
				    "there are over %d patches. Split the series.",
				    MAIL_MAX_PATCHES);
		g_string_truncate(between, 0);
		if (!diff_read_file(reader, found->patch, &line, err))
			return false;
	}
	return true;
}

/* The change alone: no context, line numbers or white space. */
static char *change_of(const struct patch *patch, guint from, guint to)
{
	GString *change = g_string_new(NULL);

	for (guint f = from; f < to; f++) {
		const struct patch_file *file = patch->files->pdata[f];

		g_string_append_printf(change, "%s\n", patch_file_path(file));
		for (guint h = 0; h < file->hunks->len; h++) {
			const struct patch_hunk *hunk = file->hunks->pdata[h];

			for (guint i = 0; i < hunk->lines->len; i++) {
				const struct patch_line *line = hunk->lines->pdata[i];
				g_autofree char *text = text_squeeze(line->text);

				if (line->op != ' ')
					g_string_append_printf(change, "%c%s\n", line->op, text);
			}
		}
	}
	return g_string_free(change, FALSE);
}

/* A mail may hold its patch twice, inline and attached; two that differ cannot be told apart. */
static bool drop_repeated_files(struct patch *patch, GError **err)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);

	for (guint f = 0; f < patch->files->len;) {
		char *path = (char *)patch_file_path(patch->files->pdata[f]);
		const char *earlier = g_hash_table_lookup(seen, path);
		g_autofree char *change = change_of(patch, f, f + 1);

		if (!earlier) {
			g_hash_table_insert(seen, path, g_steal_pointer(&change));
			f++;
		} else if (!strcmp(earlier, change)) {
			g_ptr_array_remove_index(patch->files, f);
		} else {
			return fail(
				err, RB_ERROR_INPUT,
				"there are two different diffs of %s. Keep the one that you mean.",
				path);
		}
	}
	return true;
}

static unsigned int stat_number(const char *pattern, const char *diffstat)
{
	g_autofree char *digits = text_find(pattern, diffstat);

	return digits ? strtoul(digits, NULL, 10) : 0;
}

/* The diffstat is the only sign of a hunk that was trimmed from a reply or cut off a page. */
static bool check_complete(const struct found *found, GError **err)
{
	unsigned int added = 0, removed = 0;
	bool damaged = found->wrapping & WRAP_QUOTED;

	for (guint f = 0; f < found->patch->files->len; f++) {
		const struct patch_file *file = found->patch->files->pdata[f];

		for (guint h = 0; h < file->hunks->len; h++) {
			const struct patch_hunk *hunk = file->hunks->pdata[h];

			added += hunk->lines->len - patch_hunk_count(hunk, '-');
			removed += hunk->lines->len - patch_hunk_count(hunk, '+');
			damaged |= hunk->damaged != NULL;
		}
	}
	if (!found->diffstat || (added >= stat_number("(\\d+) ins", found->diffstat) &&
				 removed >= stat_number("(\\d+) del", found->diffstat)))
		return true;
	if (damaged)
		return fail(
			err, RB_ERROR_INPUT,
			"part of the diff is missing: it adds %u lines and removes %u, and its diffstat says '%.80s'. Save the whole mail again.",
			added, removed, found->diffstat);
	/* People edit a patch and leave its diffstat. */
	patch_note_repair(
		found->patch,
		"The diffstat counts more lines than the diff has: check that it is whole.");
	return true;
}

static bool is_answer(const struct found *found)
{
	return found->place.reply || found->wrapping & WRAP_QUOTED;
}

static void drop_answers(GArray *all)
{
	guint answers = 0;

	for (guint i = 0; i < all->len; i++)
		answers += is_answer(&g_array_index(all, struct found, i));
	if (answers == all->len)
		return;
	for (guint i = all->len; i--;)
		if (is_answer(&g_array_index(all, struct found, i)))
			g_array_remove_index(all, i);
}

static int by_number(gconstpointer a, gconstpointer b)
{
	return (int)((const struct found *)a)->place.number -
	       (int)((const struct found *)b)->place.number;
}

/* A mailbox holds a series in the order of arrival. */
static void sort_series(GArray *all)
{
	const struct found *found = (struct found *)all->data;
	g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);

	for (guint i = 0; i < all->len; i++)
		if (!found[i].place.total || found[i].place.total != found[0].place.total ||
		    !g_hash_table_add(numbers, GUINT_TO_POINTER(found[i].place.number)))
			return;
	g_array_sort(all, by_number);
}

static GPtrArray *series_of(GArray *all, const char *origin, GError **err)
{
	g_autoptr(GPtrArray) patches = patch_array_new();

	drop_answers(all);
	sort_series(all);
	for (guint i = 0; i < all->len; i++) {
		struct found *found = &g_array_index(all, struct found, i);

		if (all->len > 1) {
			g_free(found->patch->origin);
			found->patch->origin = g_strdup_printf("%s, patch %u", origin, i + 1);
		}
		if (!drop_repeated_files(found->patch, err) || !check_complete(found, err)) {
			g_prefix_error(err, "%s: ", found->patch->origin);
			return NULL;
		}
		g_ptr_array_add(patches, g_steal_pointer(&found->patch));
	}
	return g_steal_pointer(&patches);
}

GPtrArray *mail_scan(const char *origin, const GPtrArray *mails, bool exact, GError **err)
{
	g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(struct found));
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(GError) in_reply = NULL;
	struct diff_reader reader = { .exact = exact };

	g_array_set_clear_func(all, found_clear);
	for (guint i = 0; i < mails->len; i++) {
		g_autoptr(GError) why = NULL;
		guint before = all->len;

		g_string_append(text, mails->pdata[i]);
		/* A FAILED notice holds a "From " line, at which a mailbox is split. */
		if (i + 1 < mails->len &&
		    text_matches("original commit in Linus's tree -+\\s*\\z", text->str))
			continue;
		if (!text_scan(all, origin, text, &reader, &why)) {
			g_prefix_error(&why, "%s: ", origin);
			if (!text_matches("(?i)^Subject: Re:", mails->pdata[i])) {
				g_propagate_error(err, g_steal_pointer(&why));
				return NULL;
			}
			/* Replies quote fragments, which matters only if there is nothing else. */
			g_array_set_size(all, before);
			if (!in_reply)
				in_reply = g_steal_pointer(&why);
		}
		g_string_truncate(text, 0);
	}
	if (all->len)
		return series_of(all, origin, err);
	if (in_reply)
		g_propagate_error(err, g_steal_pointer(&in_reply));
	else
		g_set_error(err, RB_ERROR, RB_ERROR_INPUT,
			    "%s holds no unified diff. Give a mail, a patch file or a commit id.",
			    origin);
	return NULL;
}
