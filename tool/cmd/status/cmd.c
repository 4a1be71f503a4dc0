// SPDX-License-Identifier: GPL-2.0-only
#include <stdio.h>

#include "cmd/cmd.h"
#include "cmd/status/status.h"
#include "util/fs.h"

/* With enum severity, these are the exit codes of a Nagios plugin. */
#define EXIT_UNKNOWN 3

int cmd_status(int argc, char **argv)
{
	g_autoptr(GOptionContext) context = g_option_context_new(NULL);
	g_autofree char *given_root = NULL, *root = NULL;
	g_autoptr(GError) err = NULL;
	gboolean json = FALSE;
	const GOptionEntry options[] = {
		{ "json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON", NULL },
		{ "root", 0, 0, G_OPTION_ARG_FILENAME, &given_root,
		  "Look at the system that is mounted at DIR", "DIR" },
		{ NULL },
	};
	__attribute__((cleanup(status_clear))) struct status status = { 0 };
	g_autoptr(GString) out = NULL;

	g_option_context_set_summary(
		context, "Shows what is built, installed and loaded, and what is wrong.\n"
			 "Exit status: 0 fine, 1 warning, 2 critical, 3 could not look.");
	g_option_context_add_main_entries(context, options, NULL);
	if (!g_option_context_parse(context, &argc, &argv, &err) || argc > 1) {
		fprintf(stderr, "%s: %s; see --help.\n", g_get_prgname(),
			err ? err->message : "it takes no arguments");
		return EXIT_USAGE;
	}
	root = fs_absolute(given_root ? given_root : "/");
	if (!g_file_test(root, G_FILE_TEST_IS_DIR)) {
		fprintf(stderr, "%s: %s is not a folder.\n", g_get_prgname(), root);
		return EXIT_USAGE;
	}
	status.root = root;
	if (!status_gather(&status, &err)) {
		fprintf(stderr, "%s: %s\n", g_get_prgname(), err->message);
		return EXIT_UNKNOWN;
	}
	status_diagnose(&status);
	out = json ? status_json(&status) : status_text(&status);
	fputs(out->str, stdout);
	return status_worst(&status);
}
