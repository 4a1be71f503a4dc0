// SPDX-License-Identifier: GPL-2.0-only
/*
 * Finds the source that an installed kernel was built from. Only the package
 * manager knows its exact version: the release string does not say, and a
 * linux-source package moves on without the kernel.
 */
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>

#include "cmd/cmd.h"
#include "cmd/status/status.h"
#include "mail/text.h"
#include "util/fs.h"
#include "util/run.h"

#define SOURCES "/" STATE_DIR "/sources"
#define DEB_SOURCE "${source:Package}=${source:Version}"

struct search {
	const char *root;
	const char *release;
	char *command; /* gets the source, if it is not found */
};

static char *existing(const char *root, const char *dir, const char *name)
{
	static const char *const endings[] = { "", ".tar.xz", ".tar.gz", ".tar.bz2" };

	for (guint i = 0; i < G_N_ELEMENTS(endings); i++) {
		g_autofree char *file = g_strconcat(name, endings[i], NULL);
		g_autofree char *path = fs_join(root, dir, file);

		if (g_file_test(path, G_FILE_TEST_EXISTS))
			return g_steal_pointer(&path);
	}
	return NULL;
}

static char *dpkg_query(const char *root, const char *format, const char *package)
{
	g_autofree char *admin = fs_join(root, "var/lib/dpkg");

	return run_output(
		NULL, ARGV("dpkg-query", "--admindir", admin, "-W", "-f", format, package), NULL);
}

static char *installed_source(const char *root, const char *source)
{
	g_autofree char *text =
		dpkg_query(root, DEB_SOURCE " ${db:Status-Status} ${Package}\n", "linux-source-*");
	g_autofree char *wanted = g_strconcat(source, " installed ", NULL);
	g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);

	for (char **line = lines; *line; line++) {
		/* The bare name is a tree that somebody unpacked, of any version. */
		for (const char *const *end = ARGV(".tar.xz", ".tar.bz2");
		     *end && g_str_has_prefix(*line, wanted); end++) {
			g_autofree char *name = g_strconcat(*line + strlen(wanted), *end, NULL);
			char *path = existing(root, "usr/src", name);

			if (path)
				return path;
		}
	}
	return NULL;
}

static char *downloaded_source(const char *root, const char *source)
{
	g_autofree char *dir = fs_join(root, SOURCES);
	g_autoptr(GDir) entries = g_dir_open(dir, 0, NULL);
	const char *name;

	while (entries && (name = g_dir_read_name(entries))) {
		g_autofree char *path = fs_join(dir, name);
		g_autofree char *found = NULL;

		if (!g_pattern_match_simple("linux-source-*.deb", name))
			continue;
		found = run_output(NULL, ARGV("dpkg-deb", "--showformat", DEB_SOURCE, "-W", path),
				   NULL);
		if (!g_strcmp0(found, source))
			return g_steal_pointer(&path);
	}
	return NULL;
}

static char *find_deb(struct search *search)
{
	/* The image's source package is only the signing wrapper. */
	g_autofree char *headers = g_strconcat("*-headers-", search->release, NULL);
	g_autofree char *sources = dpkg_query(search->root, DEB_SOURCE "\n", headers);
	g_autofree char *source = text_find("^(\\S+=\\S+)$", sources ?: "");
	g_autofree char *system = fs_read(search->root, "etc/os-release", NULL);
	g_auto(GStrv) series = g_strsplit(search->release, ".", 3);
	g_autofree char *folder = NULL;
	const char *version = source ? strchr(source, '=') : NULL;
	char *path;

	if (!version || g_strv_length(series) < 2)
		return NULL;
	folder = g_strdelimit(g_strdup(source), "=", '_');
	if (system && g_regex_match_simple("^ID=debian$", system, G_REGEX_MULTILINE, 0) &&
	    g_str_has_prefix(source, "linux"))
		search->command = g_strdup_printf("apt-get download linux-source-%s.%s%s",
						  series[0], series[1], version);
	else
		search->command = g_strdup_printf(
			"apt-get source --download-only --only-source %s && dpkg-source -x %s.dsc %s",
			source, folder, folder);
	path = installed_source(search->root, source);
	if (!path)
		path = downloaded_source(search->root, source);
	return path ? path : existing(search->root, SOURCES, folder);
}

static char *find_rpm(struct search *search)
{
	g_autofree char *file = fs_join("/lib/modules", search->release, "modules.order");
	g_autofree char *dnf = fs_join(search->root, "usr/bin/dnf");
	g_autofree char *name = run_output(
		NULL, ARGV("rpm", "--root", search->root, "-qf", "--qf", "%{SOURCERPM}\n", file),
		NULL);

	if (!name)
		return NULL;
	name[strcspn(name, "\n")] = '\0';
	if (!g_str_has_suffix(name, ".src.rpm"))
		return NULL;
	search->command = g_strdup_printf("%s --source %.*s",
					  g_file_test(dnf, G_FILE_TEST_EXISTS) ? "dnf download" :
										 "yumdownloader",
					  (int)(strlen(name) - strlen(".src.rpm")), name);
	return existing(search->root, SOURCES, name);
}

static int find(const char *root, const char *release, bool only_command)
{
	struct search search = { root, release, NULL };
	g_autofree char *path = find_deb(&search);
	g_autofree char *command = NULL;

	if (!search.command)
		path = find_rpm(&search);
	if (search.command)
		command = g_strdup_printf("mkdir -p %s && cd %s && %s", SOURCES, SOURCES,
					  search.command);
	g_free(search.command);
	if (only_command)
		return !command || puts(command) < 0;
	if (!path)
		path = existing(root, SOURCES, release);
	if (path) {
		puts(path);
		return 0;
	}
	fprintf(stderr, "%s: the source of %s is not on this machine.\n", g_get_prgname(), release);
	if (command)
		fprintf(stderr, "Get it with: %s\n", command);
	else
		fprintf(stderr, "No package names its source: put the tree or tarball at %s/%s\n",
			SOURCES, release);
	return 1;
}

int cmd_source(int argc, char **argv)
{
	g_autoptr(GOptionContext) context = g_option_context_new("[KERNEL-RELEASE]");
	g_autofree char *given_root = NULL, *root = NULL;
	g_autoptr(GError) err = NULL;
	gboolean only_command = FALSE;
	const GOptionEntry options[] = {
		{ "command", 0, 0, G_OPTION_ARG_NONE, &only_command,
		  "Print only the command that gets it", NULL },
		{ "root", 0, 0, G_OPTION_ARG_FILENAME, &given_root,
		  "Look at the system that is mounted at DIR", "DIR" },
		{ NULL },
	};
	struct utsname running = { 0 };

	g_option_context_set_summary(
		context,
		"Prints the path of a kernel's exact source (exit 0), or how to get it (1).");
	g_option_context_add_main_entries(context, options, NULL);
	if (!g_option_context_parse(context, &argc, &argv, &err) || argc > 2) {
		fprintf(stderr, "%s: %s; see --help.\n", g_get_prgname(),
			err ? err->message : "it takes one kernel");
		return EXIT_USAGE;
	}
	if (argc == 2 && !g_regex_match_simple("^\\d+\\.\\d[\\w.+~-]*$", argv[1], 0, 0)) {
		fprintf(stderr, "%s: '%s' is not a kernel release, as uname -r prints it.\n",
			g_get_prgname(), argv[1]);
		return EXIT_USAGE;
	}
	uname(&running);
	root = fs_absolute(given_root ? given_root : "/");
	return find(root, argc == 2 ? argv[1] : running.release, only_command);
}
