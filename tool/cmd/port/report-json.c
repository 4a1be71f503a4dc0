// SPDX-License-Identifier: GPL-2.0-only
/* The port command's account, for programs. Keys are only ever added. */
#include "cmd/port/report.h"
#include "kernel/release.h"
#include "port/rests-on.h"
#include "util/json.h"

static void add_needs(GString *out, const GPtrArray *needs)
{
	json_open(out, "needs", '[');
	for (unsigned int i = 0; needs && i < needs->len; i++) {
		const struct port_need *need = needs->pdata[i];

		json_open(out, NULL, '{');
		json_string(out, "name", need->name);
		json_string(out, "why", need->why);
		json_string(out, "commit", need->commit);
		json_string(out, "carried_to", need->carried_to);
		json_close(out, '}');
	}
	json_close(out, ']');
}

static void add_rejects(GString *out, const GPtrArray *rejects)
{
	json_open(out, "rejects", '[');
	for (unsigned int i = 0; rejects && i < rejects->len; i++) {
		const struct port_reject *reject = rejects->pdata[i];

		json_open(out, NULL, '{');
		json_string(out, "path", reject->path);
		json_string(out, "why", reject->why);
		json_string(out, "hunk", reject->hunk);
		json_string(out, "near_path", reject->near_path);
		json_int(out, "near_line", reject->near_line);
		json_string(out, "near_text", reject->near_text);
		json_close(out, '}');
	}
	json_close(out, ']');
}

static void add_forerunners(GString *out, const GPtrArray *forerunners)
{
	json_open(out, "rests_on", '[');
	for (unsigned int i = 0; forerunners && i < forerunners->len; i++) {
		const struct forerunner *one = forerunners->pdata[i];

		json_open(out, NULL, '{');
		json_string(out, "commit", one->id);
		json_string(out, "title", one->title);
		json_bool(out, "is_fixed_by_it", one->is_culprit);
		json_close(out, '}');
	}
	json_close(out, ']');
}

static void add_conflicts(GString *out, const GPtrArray *handover)
{
	json_open(out, "conflicts", '[');
	for (unsigned int i = 0; handover && i < handover->len; i++) {
		const struct port_change *change = handover->pdata[i];

		if (port_change_conflict(change))
			json_string(out, NULL, change->path);
	}
	json_close(out, ']');
}

static void add_outcome(GString *out, const struct target *target, const struct outcome *outcome)
{
	static const struct port_result none;
	const struct port_result *result = outcome->result ?: &none;
	g_autofree char *release = tree_release(target->tree);

	json_open(out, NULL, '{');
	json_string(out, "tree", target->dir);
	json_string(out, "release", release);
	json_string(out, "origin", outcome->patch->origin);
	json_string(out, "title", outcome->patch->title);
	json_string(out, "upstream",
		    outcome->patch->upstream_source == UPSTREAM_LOCAL ? NULL :
									outcome->patch->upstream);
	json_string(out, "verdict", outcome->result ? verdict_name(result->verdict) : "error");
	json_string(out, "error", outcome->error);
	json_strings(out, "evidence", result->evidence);
	json_strings(out, "notes", result->notes);
	json_strings(out, "repairs", outcome->patch->repairs);
	json_strings(out, "warnings", outcome->warnings);
	json_strings(out, "compiled", outcome->compiled);
	json_open(out, "files", '[');
	for (unsigned int i = 0; result->changes && i < result->changes->len; i++)
		json_string(out, NULL, ((struct port_change *)result->changes->pdata[i])->path);
	json_close(out, ']');
	add_needs(out, result->needs);
	add_rejects(out, result->rejects);
	add_forerunners(out, outcome->forerunners);
	add_conflicts(out, result->handover);
	json_string(out, "needed_by", outcome->patch->needed_by);
	json_string(out, "cocci", result->cocci);
	json_string(out, "cocci_path", outcome->cocci_path);
	json_string(out, "diff", outcome->diff);
	json_string(out, "mail", outcome->mail);
	json_close(out, '}');
}

void job_report_json(const struct job *job, const char *error)
{
	g_autoptr(GString) out = g_string_new(NULL);

	json_open(out, NULL, '{');
	json_int(out, "status", job->status);
	json_string(out, "error", error);
	json_bool(out, "written", job->written);
	json_bool(out, "merging", job->pause_text);
	json_open(out, "results", '[');
	for (unsigned int t = 0; t < job->targets->len; t++) {
		const struct target *target = job->targets->pdata[t];

		for (unsigned int p = 0; p < target->outcomes->len; p++)
			add_outcome(out, target, target->outcomes->pdata[p]);
	}
	json_close(out, ']');
	json_close(out, '}');
	puts(g_strchomp(out->str));
}
