// SPDX-License-Identifier: GPL-2.0-only
#include "util/spatch.h"

#include <stdlib.h>
#include <string.h>

#include "util/fs.h"
#include "util/run.h"

#define COMPLAINT_LINES 12

/* Without these, spatch cannot parse the functions that use them. */
static const char kernel_macros[] =
	"\n"
	"#define UVERBS_HANDLER(id) uverbs_handler_##id\n"
	"#define __ETHTOOL_DECLARE_LINK_MODE_MASK(name) unsigned long name[1]\n"
	"#define IP_TUNNEL_DECLARE_FLAGS(name) unsigned long name[1]\n";

static void skipped_free(gpointer data)
{
	struct spatch_skipped *skipped = data;

	g_free(skipped->file);
	g_free(skipped->text);
	g_free(skipped);
}

void spatch_clear(struct spatch *spatch)
{
	g_clear_pointer(&spatch->skipped, g_ptr_array_unref);
}

static char *standard_macros_beside(const char *program)
{
	static const char *const places[] = { ".", "../lib/coccinelle", "../lib64/coccinelle",
					      "../share/coccinelle" };
	g_autofree char *real = realpath(program, NULL);
	g_autofree char *bin = real ? g_path_get_dirname(real) : NULL;
	char *text = NULL;

	for (size_t i = 0; bin && !text && i < G_N_ELEMENTS(places); i++) {
		g_autofree char *dir = fs_join(bin, places[i]);

		text = fs_read(dir, "standard.h", NULL);
	}
	return text;
}

/*
 * Our macros replace standard.h, so they must include it. Asking spatch where it is costs as
 * much as a small run. The first spatch in PATH may be a wrapper of a later one.
 */
static char *standard_macros(GError **err)
{
	const char *home = g_getenv("COCCINELLE_HOME");
	g_autofree char *program = g_find_program_in_path("spatch");
	g_autofree char *path = g_strconcat(g_getenv("PATH") ?: "", ":/usr/bin", NULL);
	g_auto(GStrv) dirs = g_strsplit(path, ":", -1);
	char *text = program && home ? fs_read(home, "standard.h", NULL) : NULL;

	for (char **dir = dirs; program && !text && *dir; dir++) {
		g_autofree char *candidate = fs_join(*dir, "spatch");

		text = standard_macros_beside(candidate);
	}
	if (!text)
		g_set_error_literal(
			err, RB_ERROR, RB_ERROR_SYSTEM,
			program ?
				"spatch's standard.h was not found. Set COCCINELLE_HOME to its folder." :
				"spatch is not installed.");
	return text;
}

/* --macro-file would not do: the parse then looks whole, and edits are still skipped. */
static bool write_macros(const struct spatch *spatch, const char *tmp, GError **err)
{
	g_autofree char *standard = standard_macros(err);
	g_autofree char *all =
		standard ? g_strconcat(standard, kernel_macros, spatch->macros, NULL) : NULL;

	return all && fs_write(tmp, "macros.h", all, -1, err);
}

static const char *after(const char *line, const char *prefix)
{
	return g_str_has_prefix(line, prefix) ? line + strlen(prefix) : NULL;
}

/* --verbose-parsing names the file in a position, then prints the lines that it gave up on. */
static void read_skipped(struct spatch *spatch, char **lines)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autofree char *file = g_strdup(spatch->files[0]);

	for (char **line = lines;; line++) {
		const char *code = NULL, *at;
		struct spatch_skipped *skipped;

		if (*line)
			code = after(*line, "bad:") ?: after(*line, "BAD:!!!!!");
		if (code) {
			g_string_append_printf(text, "%s\n", code + (*code == ' '));
			continue;
		}
		if (text->len) {
			skipped = g_new(struct spatch_skipped, 1);
			skipped->file = g_strdup(file);
			skipped->text = g_strdup(text->str);
			g_ptr_array_add(spatch->skipped, skipped);
			g_string_truncate(text, 0);
		}
		if (!*line)
			return;
		at = strstr(*line, "File \"");
		if (at) {
			at += strlen("File \"");
			g_free(file);
			file = g_strndup(at, strcspn(at, "\""));
		}
	}
}

/* What is left of the output without the parser's chatter. */
static char *complaint(char **lines)
{
	GString *text = g_string_new(NULL);

	for (int count = 0; *lines && count < COMPLAINT_LINES; lines++) {
		if (g_regex_match_simple(
			    "^($|warning|bad|init_defs|HANDLING|ERROR-RECOV|parsing pass)", *lines,
			    G_REGEX_RAW | G_REGEX_CASELESS, 0))
			continue;
		g_string_append_printf(text, "\n%s", *lines);
		count++;
	}
	return g_string_free(text, FALSE);
}

static void add_all(GPtrArray *argv, const char *const *words)
{
	for (; words && *words; words++)
		g_ptr_array_add(argv, (char *)*words);
}

bool spatch_run(struct spatch *spatch, GError **err)
{
	auto_tmpdir tmp = g_dir_make_tmp("rdma-backport-XXXXXX", err);
	auto_run run = { .dir = spatch->dir,
			 .cpu_s = spatch->cpu_s ?: SPATCH_CPU_S,
			 .big_stack = true };
	g_autofree char *script = fs_absolute(spatch->script);
	g_autoptr(GPtrArray) argv = g_ptr_array_new();
	g_autofree char *macros = NULL;
	g_autofree char *why = NULL;
	g_auto(GStrv) lines = NULL;

	spatch_clear(spatch);
	spatch->skipped = g_ptr_array_new_with_free_func(skipped_free);
	if (!tmp || !write_macros(spatch, tmp, err))
		return false;
	if (!spatch->files[0])
		return true;
	macros = fs_join(tmp, "macros.h");
	add_all(argv, ARGV("spatch", "--sp-file", script, "--macro-file-builtins", macros,
			   "--temp-files", tmp, "--in-place", "--no-show-diff", "--no-includes",
			   "--include-headers", "--quiet", "--verbose-parsing"));
	add_all(argv, spatch->options);
	add_all(argv, spatch->files);
	g_ptr_array_add(argv, NULL);
	if (!run_wait(&run, (const char *const *)argv->pdata, err))
		return false;
	g_string_append(run.err, run.out->str);
	lines = g_strsplit(run.err->str, "\n", -1);
	read_skipped(spatch, lines);
	/* An exception in one file ends that file alone, and the status stays 0. */
	if (!run.status && !strstr(run.err->str, "\nEXN:"))
		return true;
	why = complaint(lines);
	return fail(err, RB_ERROR_INPUT, "spatch failed on %s:%s", spatch->script, why);
}

const struct spatch_skipped *spatch_skipped_with(const struct spatch *spatch, const char *name)
{
	g_autofree char *escaped = g_regex_escape_string(name, -1);
	g_autofree char *word = g_strdup_printf("\\b%s\\b", escaped);

	for (unsigned int i = 0; spatch->skipped && i < spatch->skipped->len; i++) {
		const struct spatch_skipped *skipped = spatch->skipped->pdata[i];

		if (g_regex_match_simple(word, skipped->text, G_REGEX_RAW, 0))
			return skipped;
	}
	return NULL;
}

/* Above the first rule, #include names another script. */
static bool includes_script(const char *at)
{
	while (at && *at && *at != '@') {
		if (g_str_has_prefix(at, "//"))
			at += strcspn(at, "\r\n");
		else if (g_str_has_prefix(at, "/*"))
			at = strstr(at + 2, "*/");
		else if (g_str_has_prefix(at, SPATCH_HEADERS_LINE "\n"))
			at += strlen(SPATCH_HEADERS_LINE);
		else if (*at++ == '#')
			return true;
	}
	return false;
}

/* Comments are searched too: telling them from code would take spatch's own lexer. */
bool spatch_script_is_safe(const char *text, GError **err)
{
	static const struct {
		const char *pattern, *what;
	} banned[] = {
		{ "\\b(script|initialize|finalize)\\s*(:|/[/*])", "a script block" },
		{ "(?!" SPATCH_HEADERS_LINE "\n)#\\s*spatch", "a line of spatch options" },
		{ "\\busing\\s*(\"|/[/*])", "an isomorphism file" },
	};

	if (includes_script(text))
		return fail(err, RB_ERROR_INPUT,
			    "the semantic patch includes another file. Only plain SmPL is run.");
	for (size_t i = 0; i < G_N_ELEMENTS(banned); i++)
		if (g_regex_match_simple(banned[i].pattern, text, G_REGEX_RAW, 0))
			return fail(err, RB_ERROR_INPUT,
				    "the semantic patch brings in %s. Only plain SmPL is run.",
				    banned[i].what);
	return true;
}
