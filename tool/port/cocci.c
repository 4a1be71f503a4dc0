// SPDX-License-Identifier: GPL-2.0-only
/* Runs a semantic patch that someone wrote or edited. */
#include "port/cocci.h"

#include "kernel/manifest.h"
#include "port/check.h"
#include "port/result.h"
#include "port/smpl.h"
#include "util/fs.h"
#include "util/spatch.h"

#define SCRIPT_CPU_S 30
#define WITNESS "rdma-backport-witness.c"

/* spatch does not say which rules matched, so each gets a follower that strikes its name off a list. */
static char *add_witnesses(GString *script)
{
	g_autoptr(GRegex) heads = g_regex_new("^@ *(" SMPL_RULE_PREFIX "[0-9_]+)\\b[^@\n]*@",
					      G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
	g_autofree char *text = g_strdup(script->str);
	GString *list = g_string_new("void witness(void)\n{\n");
	g_autoptr(GMatchInfo) match = NULL;

	for (g_regex_match(heads, text, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_autofree char *name = g_match_info_fetch(match, 1);

		g_string_append_printf(script, "\n@depends on ever %s@\n@@\n-unmatched(\"%s\");\n",
				       name, name);
		g_string_append_printf(list, "\tunmatched(\"%s\");\n", name);
	}
	return g_string_free(g_string_append(list, "}\n"), FALSE);
}

static bool all_matched(struct port_result *result, const char *list)
{
	bool all = true;

	for (const char *at = list; (at = strstr(at, "(\"")); all = false) {
		at += 2;
		say(result->evidence, "The rule %.*s matches nothing.", (int)strcspn(at, "\""), at);
	}
	return all;
}

/* Code that spatch skipped matters if it holds every name of a line that a rule looks for. */
static const struct spatch_skipped *skipped_match(const struct spatch *spatch, const char *cocci)
{
	g_autoptr(Code) script = code_parse(cocci, true, NULL);

	for (unsigned int s = 0; s < spatch->skipped->len; s++) {
		const struct spatch_skipped *skipped = spatch->skipped->pdata[s];

		for (const struct unit *line = script->lines.at;
		     line < script->lines.at + script->lines.len; line++) {
			int found = 0, missing = 0;

			for (int i = line->token;
			     i <= unit_last(line) && !token_in(script, line->token, "+ @ typedef ");
			     i++) {
				if (!token_is_name(script, i) ||
				    !strchr(token_text(script, i), '_'))
					continue;
				*(text_find_word(skipped->text, skipped->text,
						 token_text(script, i)) ?
					  &found :
					  &missing) += 1;
			}
			if (!missing && found > !token_is(script, line->token, "-"))
				return skipped;
		}
	}
	return NULL;
}

static bool copy_in(const char *tmp, struct tree *fork, const char *const *paths, GPtrArray *files,
		    GError **err)
{
	for (; *paths; paths++) {
		if (!tree_check_path(fork, *paths, err))
			return false;
		if (!tree_read(fork, *paths) || !path_is_c(*paths))
			continue;
		if (!fs_write(tmp, *paths, tree_read(fork, *paths), -1, err))
			return false;
		g_ptr_array_add(files, (char *)*paths);
	}
	return true;
}

static bool copy_out(const char *tmp, struct tree *fork, const GPtrArray *files, GError **err)
{
	for (char **path = (char **)files->pdata; strcmp(*path, WITNESS) != 0; path++) {
		g_autofree char *text = fs_read(tmp, *path, err);

		if (!text)
			return false;
		if (strcmp(text, tree_read(fork, *path)) != 0)
			tree_stage(fork, *path, text);
	}
	return true;
}

static bool has_rules(const char *cocci)
{
	return g_regex_match_simple("^\\s*@", cocci, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

bool cocci_run(struct port_result *result, struct tree *fork, const char *cocci,
	       const char *const *paths, GError **err)
{
	auto_tmpdir tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	g_autofree char *path = tmp ? fs_join(tmp, "given.cocci") : NULL;
	g_autofree char *macros = manifest_spatch_macros();
	auto_spatch spatch = {
		.dir = tmp, .macros = macros, .script = path, .cpu_s = SCRIPT_CPU_S
	};
	g_autoptr(GPtrArray) files = g_ptr_array_new();
	g_autoptr(GString) script = g_string_new(cocci);
	g_autofree char *witness = add_witnesses(script);
	g_autofree char *unmatched = NULL;
	const struct spatch_skipped *skipped;

	if (!tmp || !spatch_script_is_safe(cocci, err) || !copy_in(tmp, fork, paths, files, err) ||
	    !fs_write(tmp, "given.cocci", script->str, -1, err) ||
	    !fs_write(tmp, WITNESS, witness, -1, err))
		return false;
	if (!has_rules(cocci) && strstr(cocci, "// merge:"))
		return true;
	g_ptr_array_add(files, WITNESS);
	g_ptr_array_add(files, NULL);
	spatch.files = (const char *const *)files->pdata;
	if (!spatch_run(&spatch, err) || !copy_out(tmp, fork, files, err) ||
	    !(unmatched = fs_read(tmp, WITNESS, err)))
		return false;
	if (!all_matched(result, unmatched))
		return fail(err, RB_ERROR_REFUSED, "the semantic patch matches only in part.");
	skipped = strstr(witness, "unmatched") ? NULL : skipped_match(&spatch, cocci);
	return !skipped ||
	       fail(err, RB_ERROR_REFUSED,
		    "spatch cannot parse code in %s that the rules might match.", skipped->file);
}

struct port_result *result_of_failure(struct port_result *result, GError *why, GError **err)
{
	if (g_error_matches(why, RB_ERROR, RB_ERROR_TIMEOUT) ||
	    g_error_matches(why, RB_ERROR, RB_ERROR_REFUSED)) {
		port_result_conclude(result, VERDICT_REFUSED, "Coccinelle gave no sure result: %s",
				     why->message);
		return result;
	}
	port_result_free(result);
	g_propagate_error(err, g_error_copy(why));
	return NULL;
}

struct port_result *port_cocci(struct tree *tree, const char *cocci, const char *const *paths,
			       const struct port_options *options, GError **err)
{
	struct port_result *result = port_result_new();
	g_autoptr(Tree) fork = tree_fork(tree);
	const struct port_options none = { 0 };
	g_autoptr(GError) why = NULL;

	if (!cocci_run(result, fork, cocci, paths, &why))
		return result_of_failure(result, why, err);
	if (!check_and_carry(result, tree, fork, options ?: &none))
		return result;
	if (result->changes->len)
		port_result_conclude(result, VERDICT_APPLIED, "The semantic patch matches.");
	else
		port_result_conclude(result, VERDICT_NOT_AFFECTED,
				     "The semantic patch matches nothing.");
	return result;
}
