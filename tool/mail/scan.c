// SPDX-License-Identifier: GPL-2.0-only
/* Cuts text into patches, and checks that each is whole. */
#include "mail/scan.h"

#include <stdlib.h>
#include <string.h>

#include "mail/diff.h"
#include "mail/head.h"
#include "mail/limits.h"
#include "mail/mend/unwrap.h"
#include "mail/meta.h"
#include "mail/series.h"
#include "mail/text.h"

/* No changelog is this long, so what stands further above a diff is the page's. */
#define MAX_PREAMBLE 65536

struct found {
	struct patch *patch;
	unsigned int wrapping;
	char *diffstat;
	bool apart; /* text stands between two of its diffs */
	bool as_sent; /* a raw mail, down to its signature */
	bool cut; /* in the middle of its last line */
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

	found.diffstat = meta_read(found.patch, preamble);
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
		if (strchr("ScF", **lines) && head_is_in(*lines, true))
			hunks = files = 0;
		hunks += g_str_has_prefix(*lines, "@@ -");
		files += g_str_has_prefix(*lines, "diff -");
	}
	return MAX(hunks, files) <= MAIL_MAX_HUNKS ||
	       fail(err, RB_ERROR_INPUT, "a patch has over %d hunks. Split it.", MAIL_MAX_HUNKS);
}

static bool is_diffstat(char **line)
{
	return text_matches("^ \\S.* \\| +(?:\\d|Bin)", *line) && line[1] &&
	       text_matches("^ \\d+ files? changed", line[1]);
}

/*
 * A changelog or the notes below it may quote a diff. What shows it is a part that the mail
 * still lacked, further down: its sign-off, its "---" or its diffstat. Returns the patch's own
 * diff, or the text's end if that is cut off.
 */
static char **own_diff(char **first, const char *preamble)
{
	bool is_mail = text_matches("^Subject:", preamble);
	bool unsigned_yet = !text_matches("^ {0,4}Signed-off-by:", preamble);
	bool lacks_rule = !text_matches("^---\\s*$", preamble);
	bool lacks_stat = !text_matches("^ ?\\d+ files? changed", preamble);
	bool signer = false, rule = false, stat = false;
	char **line, **own = first;

	if (!is_mail && !text_matches("^[| \t]*+author[ \t]*[|\t]", preamble))
		return first;
	for (line = first; *line && !(strchr("ScF", **line) && head_is_in(*line, !is_mail));
	     line++) {
		if (g_str_has_prefix(*line, "Signed-off-by:")) {
			signer |= unsigned_yet || lacks_rule;
		} else if (!strcmp(*line, "---") && line[1]) {
			rule |= lacks_rule && (signer || !*line[-1]) &&
				(*line[1] != ' ' || strchr(line[1], '|'));
		} else if (**line == ' ' && strchr(*line, '|')) {
			stat |= lacks_stat && is_diffstat(line);
		} else if (((signer && unsigned_yet) || rule || stat) && diff_starts(line)) {
			own = line;
			unsigned_yet &= !signer;
			lacks_rule &= !rule;
			lacks_stat &= !stat;
			signer = rule = stat = false;
		}
	}
	return signer && rule && stat ? line : own;
}

/* An added line that ends the text may have lost its end, with all counts still right. */
static bool ends_in_mid_line(const GString *text, const struct patch *patch)
{
	const char *last = strrchr(text->str, '\n');

	return last && last[1] == '+' &&
	       text_matches("\\.[ch]$",
			    patch_file_path(patch->files->pdata[patch->files->len - 1])) &&
	       !text_matches("[;}]\\s*$|\\*/\\s*$|^\\+(?:#endif|[A-Za-z_]+\\(.*\\))?\\s*$|@@|diff",
			     last + 1);
}

static bool text_scan(GArray *all, const char *origin, GString *text, struct diff_reader *reader,
		      GError **err)
{
	g_autoptr(GString) between = g_string_new(NULL);
	unsigned int wrapping = 0, count = 0;
	struct found *found = NULL;
	g_auto(GStrv) lines = NULL;
	char **own = NULL;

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
		bool is_hunk = g_str_has_prefix(*line, "@@ -"), opens = false;
		const char *preamble =
			between->str + between->len - MIN(between->len, MAX_PREAMBLE);

		if ((is_hunk || diff_starts(line)) && (!own || line >= own))
			opens = line == own || !found || head_is_in(between->str, true);
		if (opens && line != own && !reader->exact)
			own = own_diff(line, preamble);
		if ((own && line < own) || (!is_hunk && !diff_starts(line))) {
			g_string_append_printf(between, "%s\n", *line++);
			continue;
		}
		if (is_hunk && (found || !reader->patches))
			return fail(
				err, RB_ERROR_INPUT,
				"the hunk '%.40s' has no file names above it. Save the whole mail again.",
				*line);
		if (is_hunk) {
			own = text_find_line(line + 1, "^(?:diff -|--- )");
			continue;
		}
		if (opens || !found)
			found = found_add(all, origin, preamble, wrapping);
		if (!found->patch->files->len && ++reader->patches > MAIL_MAX_PATCHES)
			return fail(err, RB_ERROR_INPUT,
				    "there are over %d patches. Split the series.",
				    MAIL_MAX_PATCHES);
		found->apart |= found->patch->files->len &&
				text_matches("^-- ?$|^\\w+,? \\w", between->str);
		g_string_truncate(between, 0);
		if (!diff_read_file(reader, found->patch, &line, err))
			return false;
	}
	if (found && !between->len && ends_in_mid_line(text, found->patch))
		found->cut = true;
	if (found && !wrapping && found->patch->posting.message_id)
		found->as_sent = g_str_has_prefix(between->str, "-- \n");
	/* git.kernel.org signs its patches so. */
	if (found && text_matches("^cgit ", between->str) &&
	    found->patch->upstream_source == UPSTREAM_OWN)
		found->patch->upstream_source = UPSTREAM_STATED;
	/* A cover letter, or a mail that lost its diff. */
	if (!reader->exact && (!found || text_matches("^Subject:", between->str))) {
		g_string_truncate(between, MAX_PREAMBLE);
		found_add(all, origin, between->str, wrapping);
	}
	return true;
}

/* A mail may hold its patch twice, inline and attached; two that differ cannot be told apart. */
static bool drop_repeated_files(struct patch *patch, GError **err)
{
	g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);

	for (guint f = 0; f < patch->files->len;) {
		char *path = (char *)patch_file_path(patch->files->pdata[f]);
		const char *earlier = g_hash_table_lookup(seen, path);
		g_autofree char *change = patch_change(patch, f, f + 1);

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
	unsigned int added = 0, removed = 0, files = found->patch->files->len, named;
	bool unlisted = false, damaged = false, fewer;

	for (guint f = 0; f < files; f++) {
		const struct patch_file *file = found->patch->files->pdata[f];

		/* git format-patch -D leaves out what a deleted file held. */
		unlisted |= !file->new_path && !file->hunks->len;
		for (guint h = 0; h < file->hunks->len; h++) {
			const struct patch_hunk *hunk = file->hunks->pdata[h];

			added += hunk->lines->len - patch_hunk_count(hunk, '-');
			removed += hunk->lines->len - patch_hunk_count(hunk, '+');
			damaged |= hunk->damaged != NULL;
		}
	}
	if (found->cut)
		return fail(
			err, RB_ERROR_INPUT,
			"it is cut off in the middle of an added line. Save the whole mail again.");
	if (!found->diffstat)
		return true;
	fewer = added < stat_number("(\\d+) ins", found->diffstat) ||
		(!unlisted && removed < stat_number("(\\d+) del", found->diffstat));
	if (fewer && found->as_sent && !damaged)
		patch_warn(
			found->patch,
			"Its sender seems to have edited the diff: the diffstat counts more lines.");
	else if (fewer)
		return fail(
			err, RB_ERROR_INPUT,
			"part of the diff is missing or cut off: it adds %u lines and removes %u, and its diffstat says '%.80s'. Save the whole mail again or, if you edited it, delete the diffstat.",
			added, removed, found->diffstat);
	/* People add a file and leave the diffstat. A diff below the signature is another matter. */
	named = stat_number("(\\d+) file", found->diffstat);
	return files == named || (files > named && !found->apart) ||
	       fail(err, RB_ERROR_INPUT,
		    "the diff has %u file%s, and its diffstat says '%.80s'. Save that mail alone and whole or, if you edited it, delete the diffstat.",
		    files, files == 1 ? "" : "s", found->diffstat);
}

/* Or a cover letter that shows what changed since the last version. */
static bool is_answer(const struct found *found)
{
	const struct posting *posting = &found->patch->posting;

	return posting->reply || (posting->total && !posting->number && found->patch->files->len) ||
	       found->wrapping & WRAP_QUOTED;
}

/* Replies count only if there is nothing else. False if no mail has a diff. */
static bool drop_answers(GArray *all)
{
	guint diffs[2] = { 0, 0 };

	for (guint i = 0; i < all->len; i++) {
		const struct found *found = &g_array_index(all, struct found, i);

		diffs[is_answer(found)] += !!found->patch->files->len;
	}
	for (guint i = all->len; i--;) {
		const struct found *found = &g_array_index(all, struct found, i);

		if (diffs[false] ? is_answer(found) : !found->patch->files->len)
			g_array_remove_index(all, i);
	}
	return all->len;
}

/* Only what is chosen has to be whole. */
static bool check_chosen(const GArray *all, const GPtrArray *chosen, const char *origin,
			 enum mail_trust trust, GError **err)
{
	for (guint i = 0; i < all->len; i++) {
		const struct found *found = &g_array_index(all, struct found, i);
		guint at;

		if (!g_ptr_array_find((GPtrArray *)chosen, found->patch, &at))
			continue;
		if (chosen->len > 1)
			text_set(&found->patch->origin,
				 g_strdup_printf("%s, patch %u", origin, at + 1));
		if (!drop_repeated_files(found->patch, err) ||
		    (trust == MAIL_ANY && !check_complete(found, err))) {
			g_prefix_error(err, "%s: ", found->patch->origin);
			return false;
		}
	}
	return true;
}

static GPtrArray *series_of(GArray *all, const char *origin, enum mail_trust trust, GError **err)
{
	g_autoptr(GPtrArray) chosen = g_ptr_array_new();
	GPtrArray *patches;

	for (guint i = 0; i < all->len; i++)
		g_ptr_array_add(chosen, g_array_index(all, struct found, i).patch);
	if (trust == MAIL_ANY && !series_choose(chosen, err)) {
		g_prefix_error(err, "%s: ", origin);
		return NULL;
	}
	series_sort(chosen);
	if (!chosen->len) {
		g_set_error(
			err, RB_ERROR, RB_ERROR_INPUT,
			"%s has a newer version of its patches, but not the diff of that. Save the whole thread again.",
			origin);
		return NULL;
	}
	if (!check_chosen(all, chosen, origin, trust, err))
		return NULL;
	patches = patch_array_new();
	for (guint i = 0; i < chosen->len; i++)
		g_ptr_array_add(patches, patch_copy(chosen->pdata[i]));
	return patches;
}

/*
 * A mailbox is split at each "From " line, also at one in a FAILED notice, or in the changelog
 * of a patch that is not signed yet.
 */
static bool goes_on(const char *mail, const char *next)
{
	if (text_matches("original commit in Linus's tree -+\\s*\\z", mail))
		return true;
	return text_matches("\\AFrom [0-9a-f]{40} Mon Sep 17", next) &&
	       strlen(mail) < MAX_PREAMBLE &&
	       text_matches("(?i)^Subject: *\\[(?![^]]*\\b0+/)[^]]*PATCH", mail) &&
	       !text_matches("^(?:Signed-off-by:|-- ?$|---\\s*$|@@ -)", mail);
}

GPtrArray *mail_scan(const char *origin, const GPtrArray *mails, enum mail_trust trust,
		     GError **err)
{
	g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(struct found));
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(GError) in_reply = NULL;
	struct diff_reader reader = { .exact = trust == MAIL_EXACT };

	g_array_set_clear_func(all, found_clear);
	for (guint i = 0; i < mails->len; i++) {
		g_autoptr(GError) why = NULL;
		guint before = all->len;

		g_string_append(text, mails->pdata[i]);
		if (i + 1 < mails->len && goes_on(text->str, mails->pdata[i + 1]))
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
	if (drop_answers(all))
		return series_of(all, origin, trust, err);
	if (in_reply)
		g_propagate_error(err, g_steal_pointer(&in_reply));
	else
		g_set_error(err, RB_ERROR, RB_ERROR_INPUT,
			    "%s holds no unified diff. Give a mail, a patch file or a commit id.",
			    origin);
	return NULL;
}
