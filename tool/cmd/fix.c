// SPDX-License-Identifier: GPL-2.0-only
/* rdma-backport fix: the command line. store.c changes the admin's queue. */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "cmd/cmd.h"
#include "mail/text.h"
#include "prepare/commit.h"
#include "prepare/fix.h"
#include "util/fs.h"
#include "util/json.h"

#define DEFAULT_STATE "/var/lib/rdma-backport"

static const char summary[] =
	"Manages this machine's own fixes, which go into every later build.\n\n"
	"  add MAIL...   queue the fixes in mails, patches or .cocci files; - is standard input\n"
	"  list          show the package's fixes and yours, with their verdicts\n"
	"  remove ID...  take fixes of yours out of the queue\n"
	"  refresh       prepare the trees again, as an upgrade of the package does";

/* The verdict that the provider's next build would report, or NULL. */
static char *verdict_of(const struct store *store, const char *provider, const struct fix *fix,
			bool own)
{
	g_autofree char *text = store_provenance(store, provider);
	g_autofree char *prefix = g_strconcat("fix=", fix->id, "\t", NULL);
	g_auto(GStrv) lines = text_lines(text ?: "");
	const char *found = NULL;

	/* The package's fixes come first, and the admin may have queued one of them again. */
	for (char **line = lines; *line && (own || !found); line++)
		if (g_str_has_prefix(*line, prefix))
			found = *line + strlen(prefix);
	return found ? g_strndup(found, strcspn(found, "\t")) : NULL;
}

static void fix_show(const struct store *store, const struct fix *fix, bool own, GString *json)
{
	g_autoptr(GString) verdicts = g_string_new(NULL);

	if (json) {
		json_open(json, NULL, '{');
		json_string(json, "id", fix->id);
		json_string(json, "title", fix->title);
		json_string(json, "from", own ? "admin" : "package");
		json_string(json, "file", fix->file);
		json_open(json, "verdicts", '{');
	}
	for (char **provider = store->providers; *provider; provider++) {
		g_autofree char *verdict = verdict_of(store, *provider, fix, own);

		if (verdict && json)
			json_string(json, *provider, verdict);
		else if (verdict)
			g_string_append_printf(verdicts, "%s%s: %s", verdicts->len ? ", " : "",
					       *provider, verdict);
	}
	if (json) {
		json_close(json, '}');
		json_close(json, '}');
	} else {
		printf("%-12s  %-7s  %-18s  %s\n", fix->id, own ? "admin" : "package",
		       verdicts->len ? verdicts->str : "not prepared", fix->title);
	}
}

static void list(const struct store *store, bool as_json)
{
	g_autoptr(GString) json = as_json ? g_string_new(NULL) : NULL;

	if (json) {
		json_open(json, NULL, '{');
		json_open(json, "fixes", '[');
	} else {
		printf("%-12s  %-7s  %-18s  %s\n", "ID", "FROM", "VERDICT", "TITLE");
	}
	for (guint i = 0; i < store->shipped->len; i++)
		fix_show(store, store->shipped->pdata[i], false, json);
	for (guint i = 0; i < store->fixes->len; i++)
		fix_show(store, store->fixes->pdata[i], true, json);
	if (json) {
		json_close(json, ']');
		json_close(json, '}');
		puts(json->str);
	}
}

/* Kernels are built from this one queue only. */
static bool is_machine_queue(const struct store *store)
{
	g_autofree char *state = g_strconcat(g_getenv("inspected_root") ?: "", DEFAULT_STATE, NULL);
	struct stat ours, machine;

	return !stat(store->state, &ours) && !stat(state, &machine) &&
	       ours.st_dev == machine.st_dev && ours.st_ino == machine.st_ino;
}

static bool change(struct store *store, const char *action, char **words, const char *reference,
		   GError **left_over, GError **err)
{
	bool compile = is_machine_queue(store);
	guint before = store->fixes->len;

	for (; *words; words++)
		if (!(strcmp(action, "add") ? store_remove(store, *words, err) :
					      store_add(store, *words, reference, err)))
			return false;
	if (!strcmp(action, "refresh"))
		return store_commit(store, false, left_over, err);
	if (store->fixes->len == before)
		return true;
	if (!store_commit(store, compile, left_over, err))
		return false;
	for (guint i = before; i < store->fixes->len; i++)
		fix_show(store, store->fixes->pdata[i], true, NULL);
	if (!compile && store->fixes->len > before)
		printf("Nothing was compiled: no kernel is built from the queue in %s.\n",
		       store->state);
	printf("The queue is changed. Run rdma-backport-apply to build and install it.\n");
	return true;
}

static bool check_usage(int argc, char **argv, bool json, GError **err)
{
	const char *action = argc > 1 ? argv[1] : "";
	bool takes_words = g_strv_contains((const char *const[]){ "add", "remove", NULL }, action);

	if (!takes_words && strcmp(action, "list") != 0 && strcmp(action, "refresh") != 0)
		return fail(err, RB_ERROR_INPUT, "say add, list, remove or refresh. See --help.");
	if (takes_words != (argc > 2))
		return fail(err, RB_ERROR_INPUT, "%s takes %s argument. See --help.", action,
			    takes_words ? "at least one" : "no");
	return !json || !strcmp(action, "list") ||
	       fail(err, RB_ERROR_INPUT, "only list takes --json.");
}

static int complain(const GError *err, const char *outcome)
{
	g_printerr("%s: %s\n%s", g_get_prgname(), err->message, outcome);
	return err->domain == RB_ERROR && err->code != RB_ERROR_INPUT ? 1 : EXIT_USAGE;
}

int cmd_fix(int argc, char **argv)
{
	g_autofree char *state = NULL, *reference = NULL;
	gboolean json = FALSE;
	const GOptionEntry entries[] = {
		{ "reference", 0, 0, G_OPTION_ARG_FILENAME, &reference,
		  "A git tree, so that add takes commit ids", "DIR" },
		{ "state", 0, 0, G_OPTION_ARG_FILENAME, &state,
		  "Default: $RDMA_BACKPORT_STATE, or " DEFAULT_STATE, "DIR" },
		{ "json", 0, 0, G_OPTION_ARG_NONE, &json, "List as JSON", NULL },
		{ NULL, 0, 0, 0, NULL, NULL, NULL },
	};
	g_autoptr(GOptionContext) options = g_option_context_new("add|list|remove|refresh ...");
	const char *moved = g_getenv("RDMA_BACKPORT_STATE");
	auto_store store = { .lock = -1 };
	g_autoptr(GError) err = NULL, left_over = NULL;
	bool listing;

	g_option_context_set_summary(options, summary);
	g_option_context_add_main_entries(options, entries, NULL);
	if (!g_option_context_parse(options, &argc, &argv, &err) ||
	    !check_usage(argc, argv, json, &err))
		return complain(err, "");
	if (!state)
		state = g_strdup(moved && *moved ? moved : DEFAULT_STATE);
	listing = !strcmp(argv[1], "list");
	if (!store_open(&store, state, !listing, &err))
		return complain(err, "");
	if (listing)
		list(&store, json);
	else if (!change(&store, argv[1], argv + 2, reference, &left_over, &err))
		return complain(err, "The queue and its trees are unchanged.\n");
	if (!left_over)
		return 0;
	complain(left_over, "Mend that fix, or take it out with rdma-backport fix remove.\n");
	return !strcmp(argv[1], "refresh");
}
