// SPDX-License-Identifier: GPL-2.0-only
#include "port/pause.h"

#include <string.h>

#include "kernel/git.h"
#include "mail/pack.h"
#include "util/fs.h"
#include "util/pack.h"

#define HEADING "rdma-backport port --merge, format 1\n"
#define PACKED_OUTCOME "(" PACKED_PATCH "uaayaayaaymayaamay)"
#define PACKED_JOB "(amayaayaaybbia" PACKED_PATCH "a" PACKED_OUTCOME PACKED_SNAPSHOT ")"

#define JOB_TEXTS(job, target)                                                           \
	{                                                                                \
		&(job)->reference, &(job)->output, &(job)->author, &(job)->cocci_output, \
			&(job)->style_name, &(target)->kdir, NULL                        \
	}
#define CHANGE_TEXTS(change)                                               \
	{                                                                  \
		&(change)->path, &(change)->before, &(change)->after, NULL \
	}

char *pause_path(const char *tree)
{
	g_autofree char *git = git_folder(tree);

	return git ? fs_join(git, "rdma-backport-merge") : fs_join(tree, ".rdma-backport-merge");
}

char *pause_find_tree(void)
{
	g_autofree char *dir = g_get_current_dir();

	for (;;) {
		g_autofree char *path = pause_path(dir), *above = g_path_get_dirname(dir);

		if (g_file_test(path, G_FILE_TEST_EXISTS))
			return g_steal_pointer(&dir);
		/* A checkout within another is a tree of its own. */
		if (git_is_top(dir) || !strcmp(above, dir))
			return NULL;
		g_free(dir);
		dir = g_steal_pointer(&above);
	}
}

static GVariant *outcome_pack(const struct outcome *outcome)
{
	GVariantBuilder changes = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("aamay"));
	const struct port_result *result = outcome->result;

	for (unsigned int i = 0; i < result->changes->len; i++) {
		const struct port_change *change = result->changes->pdata[i];

		g_variant_builder_add_value(
			&changes, fields_pack((char *const *const[])CHANGE_TEXTS(change)));
	}
	return g_variant_new("(@*u@*@*@*@*@*)", patch_pack(outcome->patch), result->verdict,
			     strings_pack(result->evidence), strings_pack(result->notes),
			     strings_pack(result->doubts), text_pack(result->cocci),
			     g_variant_builder_end(&changes));
}

static GVariant *vector_pack(char **words)
{
	return g_variant_new_bytestring_array((const char *const *)words, words ? -1 : 0);
}

char *pause_write(const struct job *job)
{
	GVariantBuilder patches = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" PACKED_PATCH));
	GVariantBuilder outcomes = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" PACKED_OUTCOME));
	const struct target *target = job->targets->pdata[0];
	g_autofree char *bytes = NULL, *sum = NULL;
	g_autoptr(GVariant) all = NULL;

	for (unsigned int i = 0; i < job->patches->len; i++)
		g_variant_builder_add_value(&patches, patch_pack(job->patches->pdata[i]));
	for (unsigned int i = 0; i < target->outcomes->len; i++)
		g_variant_builder_add_value(&outcomes, outcome_pack(target->outcomes->pdata[i]));
	all = g_variant_ref_sink(g_variant_new(
		"(@*@*@*bbi@*@*@*)", fields_pack((char *const *const[])JOB_TEXTS(job, target)),
		vector_pack(job->cves), vector_pack(job->bugs), job->signoff, job->commit,
		job->prerequisites ? job->depth : 0, g_variant_builder_end(&patches),
		g_variant_builder_end(&outcomes), snapshot_pack(job->start)));
	bytes = g_base64_encode(g_variant_get_data(all), g_variant_get_size(all));
	sum = g_compute_checksum_for_string(G_CHECKSUM_MD5, bytes, -1);
	return g_strconcat(HEADING, sum, "\n", bytes, NULL);
}

static void outcome_unpack(struct outcome *outcome, GVariant *packed)
{
	struct port_result *result = outcome->result = port_result_new();
	GVariant *patch, *evidence, *notes, *doubts, *cocci, *next;
	g_autoptr(GVariantIter) changes = NULL;

	g_variant_get(packed, "(@*u@*@*@*@*a*)", &patch, &result->verdict, &evidence, &notes,
		      &doubts, &cocci, &changes);
	outcome->patch = patch_unpack(patch);
	strings_unpack(result->evidence, evidence);
	strings_unpack(result->notes, notes);
	strings_unpack(result->doubts, doubts);
	result->cocci = text_unpack(cocci);
	while ((next = g_variant_iter_next_value(changes))) {
		struct port_change *change = g_new0(struct port_change, 1);

		fields_unpack((char **const[])CHANGE_TEXTS(change), next);
		g_ptr_array_add(result->changes, change);
	}
	g_variant_unref(packed);
}

static void vector_unpack(char ***words, GVariant *packed)
{
	if (!*words && g_variant_n_children(packed))
		*words = g_variant_dup_bytestring_array(packed, NULL);
	g_variant_unref(packed);
}

static GVariant *decode(const char *text)
{
	const char *bytes =
		g_str_has_prefix(text, HEADING) ? strchr(text + strlen(HEADING), '\n') : NULL;
	g_autofree char *sum =
		bytes ? g_compute_checksum_for_string(G_CHECKSUM_MD5, ++bytes, -1) : NULL;
	guchar *data;
	gsize size;

	if (!sum || !g_str_has_prefix(text + strlen(HEADING), sum))
		return NULL;
	data = g_base64_decode(bytes, &size);
	return g_variant_ref_sink(g_variant_new_from_data(G_VARIANT_TYPE(PACKED_JOB), data, size,
							  FALSE, g_free, data));
}

bool pause_read(struct job *job, const char *text, GError **err)
{
	g_autoptr(GVariantIter) patches = NULL, outcomes = NULL;
	struct target *target = job->targets->pdata[0];
	g_autoptr(GVariant) all = decode(text);
	GVariant *texts, *cves, *bugs, *start, *next;
	gboolean signoff, commit;
	int depth;

	if (!all)
		return fail(
			err, RB_ERROR_INPUT,
			"%s is damaged, or from a later release. Remove it, and put the tree back by hand.",
			job->pause_path);
	g_variant_get(all, "(@*@*@*bbia*a*@*)", &texts, &cves, &bugs, &signoff, &commit, &depth,
		      &patches, &outcomes, &start);
	fields_unpack((char **const[])JOB_TEXTS(job, target), texts);
	vector_unpack(&job->cves, cves);
	vector_unpack(&job->bugs, bugs);
	job->signoff |= signoff;
	job->commit |= commit && !job->files_only;
	job->prerequisites |= depth > 0;
	job->depth = job->depth ?: depth;
	while ((next = g_variant_iter_next_value(patches)))
		g_ptr_array_add(job->patches, patch_unpack(next));
	while ((next = g_variant_iter_next_value(outcomes)))
		outcome_unpack(target_add_outcome(target), next);
	job->start = snapshot_unpack(start);
	return true;
}
