// SPDX-License-Identifier: GPL-2.0-only
#include "adapt/run.h"

#include "c/driver.h"
#include "c/lex.h"
#include "kernel/manifest.h"
#include "util/fs.h"
#include "util/run.h"

#define SCRIPT_CPU_S 30
#define WITNESS "rdma-backport-witness.c"

static bool run_in(struct spatch *spatch, const char *tmp, const char *script, GError **err)
{
	g_autofree char *path = fs_join(tmp, "rules.cocci");
	g_autofree char *macros = manifest_spatch_macros();
	bool ok;

	spatch->dir = tmp;
	spatch->script = path;
	spatch->macros = macros;
	ok = fs_write(tmp, "rules.cocci", script, -1, err) && spatch_run(spatch, err);
	spatch->dir = spatch->script = spatch->macros = NULL;
	return ok;
}

struct code *run_on_text(struct spatch *spatch, const char *script, const char *source,
			 GError **err)
{
	static const char *const files[] = { "code.c", NULL };
	auto_tmpdir tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	g_autoptr(GError) why = NULL;
	g_autofree char *text = NULL;

	spatch->files = files;
	if (!tmp || !fs_write(tmp, *files, source, -1, err))
		return NULL;
	if (spatch_script_is_safe(script, &why) && run_in(spatch, tmp, script, &why))
		text = fs_read(tmp, *files, &why);
	if (text)
		return code_parse(text, true, NULL);
	if (g_error_matches(why, RB_ERROR, RB_ERROR_INPUT))
		g_set_error(err, RB_ERROR, RB_ERROR_REFUSED,
			    "spatch does not take a rule that was derived: %s", why->message);
	else
		g_propagate_error(err, g_steal_pointer(&why));
	return NULL;
}

/* spatch does not say which rules matched, so each gets a follower that strikes its name off a list. */
static char *add_witnesses(GString *script)
{
	g_autoptr(GRegex) heads = g_regex_new("^@ *(" RULE_PREFIX "[0-9_]+)\\b[^@\n]*@",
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

static bool all_matched(const char *list, GError **err)
{
	const char *name = strstr(list, "(\"");

	return !name || fail(err, RB_ERROR_REFUSED, "the rule %.*s matches nothing.",
			     (int)strcspn(name + 2, "\""), name + 2);
}

/* Whether the code has every name of this line of a script, and those are enough to tell. */
static bool might_match(const char *code, const char *line)
{
	g_autoptr(Code) words = code_parse(line, true, NULL);
	int found = 0;

	for (int i = 0; i < words->n_tokens; i++) {
		if (!token_is_name(words, i) || !strchr(token_text(words, i), '_'))
			continue;
		if (!text_find_word(code, code, token_text(words, i)))
			return false;
		found++;
	}
	return !token_in(words, 0, "+ @ typedef ") && found > !token_is(words, 0, "-");
}

static const struct spatch_skipped *skipped_match(const struct spatch *spatch, const char *script)
{
	g_autofree char *stripped = c_strip_comments(script);
	g_auto(GStrv) lines = g_strsplit(stripped, "\n", -1);

	for (unsigned int s = 0; s < spatch->skipped->len; s++)
		for (char **line = lines; *line; line++)
			if (might_match(((struct spatch_skipped *)spatch->skipped->pdata[s])->text,
					*line))
				return spatch->skipped->pdata[s];
	return NULL;
}

static bool copy_in(const char *tmp, struct tree *fork, const GPtrArray *all, GPtrArray *files,
		    GError **err)
{
	for (char **path = (char **)all->pdata; path < (char **)all->pdata + all->len; path++) {
		if (!tree_check_path(fork, *path, err))
			return false;
		if (!tree_read(fork, *path) || !path_is_c(*path))
			continue;
		if (!fs_write(tmp, *path, tree_read(fork, *path), -1, err))
			return false;
		g_ptr_array_add(files, (char *)*path);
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

bool run_on_files(struct tree *fork, const char *given, const GPtrArray *paths, GError **err)
{
	auto_tmpdir tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	const char *const *own_run = ARGV("-D", SCRIPT_OWN_RUN);
	auto_spatch spatch = { .cpu_s = SCRIPT_CPU_S };
	g_autoptr(GPtrArray) files = g_ptr_array_new();
	g_autoptr(GString) script = g_string_new(given);
	g_autofree char *witness = add_witnesses(script);
	g_autofree char *unmatched = NULL;
	const struct spatch_skipped *skipped;

	if (!tmp || !spatch_script_is_safe(given, err) || !copy_in(tmp, fork, paths, files, err) ||
	    !fs_write(tmp, WITNESS, witness, -1, err))
		return false;
	g_ptr_array_add(files, WITNESS);
	g_ptr_array_add(files, NULL);
	spatch.files = (const char *const *)files->pdata;
	spatch.options = strstr(given, "virtual " SCRIPT_OWN_RUN "\n") ? own_run : NULL;
	if (!run_in(&spatch, tmp, script->str, err) || !copy_out(tmp, fork, files, err) ||
	    !(unmatched = fs_read(tmp, WITNESS, err)) || !all_matched(unmatched, err))
		return false;
	skipped = strstr(witness, "unmatched") ? NULL : skipped_match(&spatch, given);
	return !skipped ||
	       fail(err, RB_ERROR_REFUSED,
		    "spatch cannot parse code in %s that the rules might match.", skipped->file);
}
