// SPDX-License-Identifier: GPL-2.0-only
#include "cmd/cmd.h"
#include "prepare/prepare.h"

int cmd_prepare(int argc, char **argv)
{
	g_autofree char *source = NULL, *output = NULL, *names = NULL, *kdir = NULL;
	g_autofree char *baseline = NULL;
	g_auto(GStrv) queues = NULL, providers = NULL;
	gboolean keep_going = FALSE, quiet = FALSE;
	const GOptionEntry entries[] = {
		{ "source", 0, 0, G_OPTION_ARG_FILENAME, &source,
		  "A directory, tarball, deb, SRPM, GIT-DIR@REF or prepared folder", "SOURCE" },
		{ "output", 0, 0, G_OPTION_ARG_FILENAME, &output, "Gets a folder for each provider",
		  "DIR" },
		{ "providers", 0, 0, G_OPTION_ARG_STRING, &names, "Default: all", "NAMES" },
		{ "kdir", 0, 0, G_OPTION_ARG_FILENAME, &kdir,
		  "This kernel's own source is taken without rewrites", "DIR" },
		{ "queue", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &queues,
		  "A further folder of fixes; may be repeated", "DIR" },
		{ "baseline", 0, 0, G_OPTION_ARG_FILENAME, &baseline,
		  "Where a definition that a fix adds comes from", "SOURCE" },
		{ "keep-going", 0, 0, G_OPTION_ARG_NONE, &keep_going,
		  "Finish the other providers when one fails", NULL },
		{ "quiet", 0, 0, G_OPTION_ARG_NONE, &quiet, "Show no progress", NULL },
		{ NULL, 0, 0, 0, NULL, NULL, NULL },
	};
	g_autoptr(GOptionContext) options = g_option_context_new("- import, fix and rewrite");
	g_autoptr(GError) err = NULL;
	struct prepare_job job;

	g_option_context_add_main_entries(options, entries, NULL);
	if (!g_option_context_parse(options, &argc, &argv, &err) || argc > 1 || !source ||
	    !output) {
		g_printerr("%s: %s. See --help.\n", g_get_prgname(),
			   err ? err->message :
				 "takes --source and --output, and no other argument");
		return EXIT_USAGE;
	}
	providers = names ? g_strsplit_set(names, " ,", -1) : NULL;
	job = (struct prepare_job){ .source = source,
				    .output = output,
				    .providers = (const char *const *)providers,
				    .queues = (const char *const *)queues,
				    .kdir = kdir,
				    .baseline = baseline,
				    .quiet = quiet,
				    .keep_going = keep_going };
	if (prepare_run(&job, &err))
		return 0;
	g_printerr("%s\n", err->message);
	return g_error_matches(err, RB_ERROR, RB_ERROR_INPUT) ? EXIT_USAGE : 1;
}
