// SPDX-License-Identifier: GPL-2.0-only
#include <string.h>

#include "cmd/status/status.h"
#include "util/json.h"

static const char *const severity_names[] = { "note", "warning", "critical" };
static const char *const status_names[] = { "ok", "warning", "critical" };

/* A record's repeated lines, and how each form of output names them. */
static const struct list {
	const char *key, *json, *label;
	const char *columns[4];
} lists[] = {
	{ "fix", "fixes", "fix", { "id", "verdict", "title" } },
	{ "left_out", "left_out", "left out", { "feature", "reason" } },
	{ "notice", "notices", "notice", { "text" } },
};

static GPtrArray *rows_of(const struct provider *provider, const struct list *list)
{
	return record_rows(provider->installed, list->key, g_strv_length((char **)list->columns));
}

static const char *source_fact(const struct provider *provider, const char *key)
{
	const char *value = record_get(provider->installed, key);

	return g_strcmp0(value, "unknown") ? value : NULL;
}

static const char *cell(enum origin origin)
{
	return origin == ORIGIN_ABSENT ? "-" : origin_name(origin);
}

static void text_provider(GString *out, const struct provider *provider)
{
	const GPtrArray *record = provider->installed;
	const char *date = source_fact(provider, "date");

	g_string_append_printf(out, "  %s: ", provider->name);
	if (record_get(record, "release"))
		g_string_append_printf(out, "%s source %s%s%s\n", record_get(record, "mode"),
				       record_get(record, "release"), date ? " of " : "",
				       date ?: "");
	else
		g_string_append(out, provider->settings ? "not installed\n" : "not chosen\n");
	for (guint i = 0; i < provider->modules->len; i++) {
		const struct module *module = provider->modules->pdata[i];

		g_string_append_printf(out, "    %-16s disk %-7s initramfs %-7s memory %s\n",
				       module->name, cell(module->disk), cell(module->initramfs),
				       cell(module->memory));
	}
	for (const struct list *list = lists; list < lists + G_N_ELEMENTS(lists); list++) {
		g_autoptr(GPtrArray) rows = rows_of(provider, list);

		for (guint i = 0; i < rows->len; i++) {
			g_autofree char *line = g_strjoinv(": ", rows->pdata[i]);

			g_string_append_printf(out, "    %s %s\n", list->label, line);
		}
	}
}

static void text_problem(GString *out, const struct problem *problem)
{
	g_string_append_printf(out, "\n%s: ", severity_names[problem->severity]);
	if (problem->provider)
		g_string_append_printf(out, "%s on ", problem->provider->name);
	if (problem->kernel)
		g_string_append_printf(out, "%s: ", problem->kernel->release);
	g_string_append_printf(out, "%s\n", problem->message);
	if (*problem->remedy)
		g_string_append_printf(out, "  %s\n", problem->remedy);
}

/* Monitoring systems show the first line. */
static void text_summary(GString *out, const struct status *status)
{
	enum severity worst = status_worst(status);
	g_autofree char *name = g_ascii_strup(status_names[worst], -1);
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

	g_string_append_printf(out, "rdma-backport %s: %s", RB_VERSION, name);
	for (guint i = 0; worst != SEVERITY_NOTE && i < status->problems->len; i++) {
		const struct problem *problem = status->problems->pdata[i];

		if (problem->severity == worst && g_hash_table_add(seen, problem->code))
			g_string_append_printf(out, "%s %s",
					       g_hash_table_size(seen) > 1 ? "," : ":",
					       problem->code);
	}
	g_string_append_c(out, '\n');
}

GString *status_text(const struct status *status)
{
	GString *out = g_string_new(NULL);

	text_summary(out, status);
	for (guint i = 0; i < status->kernels->len; i++) {
		const struct kernel *kernel = status->kernels->pdata[i];

		g_string_append_printf(out, "\n%s%s\n", kernel->release,
				       kernel->running ? " (running)" : "");
		for (guint n = 0; n < kernel->providers->len; n++)
			text_provider(out, kernel->providers->pdata[n]);
	}
	for (guint i = 0; i < status->problems->len; i++)
		text_problem(out, status->problems->pdata[i]);
	return out;
}

static void json_module(GString *out, const struct module *module)
{
	json_open(out, NULL, '{');
	json_string(out, "name", module->name);
	json_string(out, "path", module->path);
	json_string(out, "version", module->version);
	json_string(out, "disk", origin_name(module->disk));
	json_string(out, "initramfs", origin_name(module->initramfs));
	json_string(out, "memory", origin_name(module->memory));
	json_close(out, '}');
}

static void json_list(GString *out, const struct provider *provider, const struct list *list)
{
	g_autoptr(GPtrArray) rows = rows_of(provider, list);

	json_open(out, list->json, '[');
	for (guint i = 0; i < rows->len; i++) {
		char **row = rows->pdata[i];

		json_open(out, NULL, '{');
		for (guint n = 0; list->columns[n]; n++)
			json_string(out, list->columns[n], row[n]);
		json_close(out, '}');
	}
	json_close(out, ']');
}

static void json_provider(GString *out, const struct provider *provider)
{
	static const char *const source[] = { "mode", "release", "date", "origin" };

	json_open(out, NULL, '{');
	json_string(out, "name", provider->name);
	json_bool(out, "chosen", provider->settings);
	json_bool(out, "installed", provider->installed->len);
	if (provider->installed->len) {
		json_open(out, "source", '{');
		for (guint i = 0; i < G_N_ELEMENTS(source); i++)
			json_string(out, source[i], source_fact(provider, source[i]));
		json_close(out, '}');
	} else {
		json_string(out, "source", NULL);
	}
	for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
		json_list(out, provider, &lists[i]);
	json_open(out, "modules", '[');
	for (guint i = 0; i < provider->modules->len; i++)
		json_module(out, provider->modules->pdata[i]);
	json_close(out, ']');
	json_close(out, '}');
}

static void json_kernel(GString *out, const struct kernel *kernel)
{
	json_open(out, NULL, '{');
	json_string(out, "release", kernel->release);
	json_bool(out, "running", kernel->running);
	json_open(out, "providers", '[');
	for (guint i = 0; i < kernel->providers->len; i++)
		json_provider(out, kernel->providers->pdata[i]);
	json_close(out, ']');
	json_close(out, '}');
}

static void json_problem(GString *out, const struct problem *problem)
{
	json_open(out, NULL, '{');
	json_string(out, "severity", severity_names[problem->severity]);
	json_string(out, "code", problem->code);
	json_string(out, "kernel", problem->kernel ? problem->kernel->release : NULL);
	json_string(out, "provider", problem->provider ? problem->provider->name : NULL);
	json_string(out, "message", problem->message);
	json_string(out, "remedy", problem->remedy);
	json_close(out, '}');
}

GString *status_json(const struct status *status)
{
	GString *out = g_string_new(NULL);

	json_open(out, NULL, '{');
	json_string(out, "version", RB_VERSION);
	json_string(out, "status", status_names[status_worst(status)]);
	json_open(out, "kernels", '[');
	for (guint i = 0; i < status->kernels->len; i++)
		json_kernel(out, status->kernels->pdata[i]);
	json_close(out, ']');
	json_open(out, "problems", '[');
	for (guint i = 0; i < status->problems->len; i++)
		json_problem(out, status->problems->pdata[i]);
	json_close(out, ']');
	json_close(out, '}');
	g_string_append_c(out, '\n');
	return out;
}
