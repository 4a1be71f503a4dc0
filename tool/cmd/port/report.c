// SPDX-License-Identifier: GPL-2.0-only
/* The port command's account, for people. */
#include "cmd/port/report.h"

#include <string.h>

#include "kernel/release.h"
#include "util/print.h"

#define COLUMN 58
#define TITLE_COLUMN 60

/* The next piece of a text that fits a column, with narrow tabs. A long line goes on in the next. */
static char *next_cell(const char **text)
{
	GString *cell = g_string_new(NULL);

	for (; **text && **text != '\n' && (cell->len < COLUMN || (**text & 0xc0) == 0x80);
	     ++*text) {
		if (**text == '\t')
			g_string_append(cell, cell->len + 1 < COLUMN ? "  " : " ");
		else
			g_string_append_c(cell, **text);
	}
	*text += **text == '\n';
	return g_string_free(cell, FALSE);
}

static void print_reject(FILE *to, const struct port_reject *reject)
{
	const char *left = strchr(reject->hunk, '\n') + 1, *right = reject->near_text ?: "";

	print(to, "\n  %s\n  upstream: %s\n", reject->why, reject->path);
	if (reject->near_path)
		print(to, "  nearest:  %s:%u\n", reject->near_path, reject->near_line);
	else
		print(to, "  nearest:  nothing in the tree resembles it\n");
	print(to, "    %-*s | tree\n", COLUMN, "upstream");
	while (*left || *right) {
		g_autofree char *ours = next_cell(&left);
		g_autofree char *theirs = next_cell(&right);

		print(to, "    %-*s |%s%s\n", COLUMN, ours, *theirs ? " " : "", theirs);
	}
}

static void print_all(FILE *to, const char *label, const GPtrArray *sentences)
{
	for (unsigned int i = 0; sentences && i < sentences->len; i++)
		print(to, "  %s%s\n", label, (char *)sentences->pdata[i]);
}

static const char *title_of(const struct patch *patch)
{
	return patch->title ?: patch->origin;
}

static const char *verdict_of(const struct outcome *outcome)
{
	return outcome->result ? verdict_name(outcome->result->verdict) : "error";
}

static void print_outcome(FILE *to, const struct outcome *outcome)
{
	const struct port_result *result = outcome->result;

	print(to, "%s: %s\n", verdict_of(outcome), title_of(outcome->patch));
	if (!result) {
		print(stderr, "  %s\n", outcome->error);
		return;
	}
	print_all(to, "", result->evidence);
	print_all(to, "Note: ", result->notes);
	print_all(to, "Repaired: ", outcome->patch->repairs);
	print_all(to, "Warning: ", outcome->warnings);
	for (unsigned int i = 0; i < result->rejects->len; i++)
		print_reject(to, result->rejects->pdata[i]);
	if (outcome->cocci_path && port_result_is_port(result))
		print(to, "  Semantic patch: %s\n", outcome->cocci_path);
	else if (outcome->cocci_path)
		print(to,
		      "\n  To finish it yourself, use --merge, or edit %s and pass that with --cocci.\n",
		      outcome->cocci_path);
}

static void print_table(const struct job *job, FILE *to)
{
	for (int p = -1; p < (int)job->patches->len; p++) {
		const char *title = p < 0 ? "Fix" : title_of(job->patches->pdata[p]);

		print(to, "%-*.*s", TITLE_COLUMN, TITLE_COLUMN, title);
		for (unsigned int t = 0; t < job->targets->len; t++) {
			const struct target *target = job->targets->pdata[t];
			g_autofree char *release = tree_release(target->tree);
			const char *head = release ?: target->dir;
			int width = t + 1 < job->targets->len ?
					    MAX(strlen(head), strlen("not affected")) :
					    0;

			print(to, "  %-*s", width,
			      p < 0 ? head : verdict_of(target->outcomes->pdata[p]));
		}
		print(to, "\n");
	}
}

static void print_pause(const struct job *job, FILE *to)
{
	const struct target *target = job->targets->pdata[0];
	const struct outcome *last = target->outcomes->pdata[target->outcomes->len - 1];
	const GPtrArray *handover = last->result->handover;

	print(to, "\nStopped at fix %u of %u. What fits is in the tree.\n", target->outcomes->len,
	      job->patches->len);
	for (unsigned int i = 0; i < handover->len; i++) {
		const struct port_change *change = handover->pdata[i];
		int line = port_change_conflict(change);

		if (line)
			print(to, "  conflict: %s:%d\n", change->path, line);
	}
	print(to, "Edit the tree and run --continue, leave the fix out with --skip, or --abort.\n");
}

void job_report(const struct job *job, FILE *to)
{
	if (!job_target(job, 0)->outcomes->len)
		return;
	for (unsigned int t = 0; t < job->targets->len; t++) {
		const struct target *target = job->targets->pdata[t];

		if (job->targets->len > 1)
			print(to, "== %s\n", target->dir);
		for (unsigned int p = job->reported; p < target->outcomes->len; p++) {
			print_outcome(to, target->outcomes->pdata[p]);
			if (job->targets->len > 1 || p + 1 < target->outcomes->len)
				print(to, "\n");
		}
	}
	if (job->targets->len > 1)
		print_table(job, to);
	if (job->paused)
		print_pause(job, to);
	else if (job->apply)
		print(to, job->written ? "Written to the tree.\n" : "Nothing was changed.\n");
}
