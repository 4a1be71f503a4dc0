// SPDX-License-Identifier: GPL-2.0-only
/* Which patches of a saved thread are meant, and in which order. */
#include "mail/series.h"

#include <string.h>

#include "mail/text.h"

static struct patch *at(const GPtrArray *patches, guint i)
{
	return patches->pdata[i];
}

static unsigned int version_of(const struct patch *patch)
{
	return MAX(patch->posting.version, 1);
}

static bool is_numbered(const struct patch *patch)
{
	return patch->posting.total > 1;
}

/* Of any version, since one patch of a series may be sent again alone. */
static bool same_length(const struct patch *a, const struct patch *b)
{
	return is_numbered(a) && a->posting.total == b->posting.total;
}

static bool refers_to(const struct patch *patch, const char *id)
{
	return id && patch->posting.references && strstr(patch->posting.references, id);
}

/* A series for two trees has two tags. */
static bool same_series(const struct patch *a, const struct patch *b)
{
	return same_length(a, b) &&
	       (!g_strcmp0(a->posting.tag, b->posting.tag) || refers_to(a, b->posting.message_id) ||
		refers_to(b, a->posting.message_id) || refers_to(a, b->posting.references));
}

static bool same_posting(const struct patch *a, const struct patch *b)
{
	return same_series(a, b) && version_of(a) == version_of(b);
}

static bool same_title(const struct patch *a, const struct patch *b)
{
	return a->title && b->title && !g_ascii_strcasecmp(a->title, b->title);
}

static bool same_author(const struct patch *a, const struct patch *b)
{
	return a->author_name && !g_strcmp0(a->author_name, b->author_name);
}

/* The first number that none of the patch's fellows has, or 0. */
static unsigned int number_missing(const GPtrArray *patches, const struct patch *patch,
				   bool (*fellows)(const struct patch *, const struct patch *))
{
	g_autofree bool *seen = g_new0(bool, patch->posting.total + 1);

	for (guint i = 0; i < patches->len; i++)
		if (fellows(patch, at(patches, i)) &&
		    at(patches, i)->posting.number <= patch->posting.total)
			seen[at(patches, i)->posting.number] = true;
	for (unsigned int number = 1; number <= patch->posting.total; number++)
		if (!seen[number])
			return number;
	return 0;
}

static bool supersedes(const struct patch *new, const struct patch *old, bool by_thread)
{
	if (version_of(new) <= version_of(old))
		return false;
	if (same_title(new, old))
		return true;
	return by_thread && same_author(new, old) &&
	       ((same_series(new, old) && new->posting.number == old->posting.number) ||
		refers_to(new, old->posting.message_id));
}

static void drop_marked(GPtrArray *patches, const bool *marked)
{
	for (guint i = patches->len; i--;)
		if (marked[i])
			g_ptr_array_remove_index(patches, i);
}

/* A whole new series replaces the whole old one; a part of one, only the same numbers. */
static void mark_older(const GPtrArray *patches, guint newer, guint older, bool *marked)
{
	struct patch *new = at(patches, newer), *old = at(patches, older);
	bool whole;

	if (!is_numbered(new) || !is_numbered(old)) {
		marked[older] = true;
		return;
	}
	whole = new->posting.total != old->posting.total ||
		!number_missing(patches, new, same_posting);
	for (guint i = 0; i < patches->len; i++)
		marked[i] |= same_posting(old, at(patches, i)) &&
			     (whole || at(patches, i)->posting.number == new->posting.number);
}

static void drop_older(GPtrArray *patches, bool by_thread)
{
	g_autofree bool *marked = g_new0(bool, patches->len + 1);
	unsigned int newest = 0;

	for (guint o = 0; o < patches->len; o++) {
		for (guint n = 0; n < patches->len && !marked[o]; n++) {
			struct patch *new = at(patches, n), *old = at(patches, o);

			if (!supersedes(new, old, by_thread))
				continue;
			if (by_thread)
				mark_older(patches, n, o, marked);
			else
				marked[o] = true;
			newest = MAX(newest, version_of(new));
			/* It takes the old one's place in the series. */
			if (!is_numbered(new) && is_numbered(old) && old->posting.number) {
				new->posting.number = old->posting.number;
				new->posting.total = old->posting.total;
				text_set(&new->posting.tag, g_strdup(old->posting.tag));
			}
		}
	}
	drop_marked(patches, marked);
	for (guint i = 0; newest && i < patches->len; i++) {
		if (version_of(at(patches, i)) == newest && at(patches, i)->files->len) {
			patch_warn(at(patches, i),
				   "The input has earlier versions than v%u, which are left out.",
				   newest);
			break;
		}
	}
}

static bool same_change(const struct patch *a, const struct patch *b)
{
	g_autofree char *first = patch_change(a, 0, a->files->len);
	g_autofree char *second = patch_change(b, 0, b->files->len);

	return !strcmp(first, second);
}

static bool same_base(const struct patch_file *a, const struct patch_file *b)
{
	return a->old_blob && !g_strcmp0(a->old_blob, b->old_blob);
}

static bool same_function(const struct patch_file *a, const struct patch_file *b)
{
	for (guint i = 0; i < a->hunks->len; i++) {
		const char *heading = ((struct patch_hunk *)a->hunks->pdata[i])->heading;

		for (guint j = 0; j < b->hunks->len; j++)
			if (!strcmp(heading, ((struct patch_hunk *)b->hunks->pdata[j])->heading))
				return true;
	}
	return false;
}

static bool share_a_file(const struct patch *a, const struct patch *b,
			 bool (*with)(const struct patch_file *, const struct patch_file *))
{
	for (guint i = 0; i < a->files->len; i++)
		for (guint j = 0; j < b->files->len; j++)
			if (!strcmp(patch_file_path(a->files->pdata[i]),
				    patch_file_path(b->files->pdata[j])) &&
			    with(a->files->pdata[i], b->files->pdata[j]))
				return true;
	return false;
}

/* Whether the two may be one patch twice. */
static bool are_rivals(const struct patch *a, const struct patch *b)
{
	if (!a->files->len || !b->files->len ||
	    (same_length(a, b) && a->posting.number != b->posting.number))
		return false;
	if (a->upstream && b->upstream && strncmp(a->upstream, b->upstream, 12) != 0 &&
	    ((a->upstream_source == UPSTREAM_STATED && b->upstream_source == UPSTREAM_STATED) ||
	     !share_a_file(a, b, same_base)))
		return false;
	return same_title(a, b) || (version_of(a) != version_of(b) && same_author(a, b) &&
				    share_a_file(a, b, same_function));
}

static bool drop_repeated(GPtrArray *patches, GError **err)
{
	g_autofree bool *marked = g_new0(bool, patches->len + 1);

	for (guint j = 1; j < patches->len; j++) {
		for (guint i = 0; i < j && !marked[j]; i++) {
			const struct patch *a = at(patches, i), *b = at(patches, j);

			if (marked[i] || !are_rivals(a, b))
				continue;
			if (same_title(a, b) && a->posting.resend != b->posting.resend)
				marked[a->posting.resend ? j : i] = true;
			else if (same_change(a, b))
				marked[j] = true;
			else
				return fail(
					err, RB_ERROR_INPUT,
					"\"%.100s\" and \"%.100s\" look like two versions of one patch. Keep the one that you mean, or give each as a file of its own.",
					a->title ?: "", b->title ?: "");
		}
	}
	drop_marked(patches, marked);
	return true;
}

/* The first patch of a series that has a gap. One mail alone was picked, as were a review's. */
static struct patch *find_gap(const GPtrArray *patches, unsigned int *number)
{
	for (guint i = 0; i < patches->len; i++) {
		struct patch *patch = at(patches, i);
		guint fellows = 0;

		if (!patch->files->len ||
		    text_matches("autosel|\\d\\.\\d++(?!\\.y)", patch->posting.tag ?: ""))
			continue;
		for (guint j = 0; j < patches->len; j++)
			fellows += same_series(patch, at(patches, j));
		*number = fellows > 1 ? number_missing(patches, patch, same_length) : 0;
		if (*number)
			return patch;
	}
	return NULL;
}

static bool lacks_its_diff(const struct patch *patch)
{
	return !patch->files->len && text_matches("patch", patch->posting.tag ?: "") &&
	       (patch->posting.total ? patch->posting.number :
				       text_matches("^Signed-off-by:", patch->message));
}

bool series_choose(GPtrArray *patches, GError **err)
{
	const struct patch *gap;
	unsigned int number;

	drop_older(patches, true);
	if (!drop_repeated(patches, err))
		return false;
	for (guint i = 0; i < patches->len; i++)
		if (lacks_its_diff(at(patches, i)))
			return fail(
				err, RB_ERROR_INPUT,
				"\"%.100s\" has no diff, as if it were cut off. Save the whole thread again.",
				at(patches, i)->title ?: "");
	gap = find_gap(patches, &number);
	return !gap ||
	       fail(err, RB_ERROR_INPUT,
		    "patch %u/%u of the series is missing. Save the whole thread again or, to port a part of it, give each patch as a file of its own.",
		    number, gap->posting.total);
}

void series_review(GPtrArray *patches)
{
	unsigned int number;
	struct patch *gap;

	drop_older(patches, false);
	gap = find_gap(patches, &number);
	if (gap)
		patch_warn(gap, "Patch %u/%u of its series is missing.", number,
			   gap->posting.total);
}

/* A mailbox is in the order of arrival. Moves the lowest to first, unless a number repeats. */
static bool sort_fellows(GPtrArray *patches, guint first,
			 bool (*fellows)(const struct patch *, const struct patch *))
{
	guint lowest = first;
	g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
	gpointer patch = patches->pdata[first];

	for (guint i = 0; i < patches->len; i++) {
		unsigned int number = at(patches, i)->posting.number;

		if (!fellows(patch, at(patches, i)))
			continue;
		if (!g_hash_table_add(numbers, GUINT_TO_POINTER(number)))
			return false;
		if (i > first && number < at(patches, lowest)->posting.number)
			lowest = i;
	}
	patches->pdata[first] = patches->pdata[lowest];
	patches->pdata[lowest] = patch;
	return true;
}

void series_sort(GPtrArray *patches)
{
	for (guint i = patches->len; i--;)
		if (!at(patches, i)->files->len)
			g_ptr_array_remove_index(patches, i);
	for (guint i = 0; i < patches->len; i++)
		if (!sort_fellows(patches, i, same_length))
			sort_fellows(patches, i, same_series);
}
