// SPDX-License-Identifier: GPL-2.0-only
/* The steps of one port, in order. */
#include "port/engine.h"

#include "adapt/script.h"
#include "check/calls.h"
#include "kernel/git.h"
#include "place/locate.h"
#include "place/merge.h"
#include "port/port.h"

static void port_clear(struct port *port)
{
	spellings_clear(&port->spellings);
	cut_clear(&port->cut);
	views_free(port->views);
	tree_free(port->fork);
}

static bool check_paths(struct tree *tree, const struct patch *patch, GError **err)
{
	for (unsigned int i = 0; i < patch->files->len; i++) {
		const struct patch_file *file = patch->files->pdata[i];

		if ((file->old_path && !tree_check_path(tree, file->old_path, err)) ||
		    (file->new_path && !tree_check_path(tree, file->new_path, err)))
			return false;
	}
	return true;
}

/* Upstream wrote the fix with these clean-up calls in view. */
static GHashTable *calls_upstream(const struct cut *cut)
{
	GHashTable *calls = g_hash_table_new(NULL, NULL);

	for_each_region(cut, region)
		for_each_piece(region, OLD, piece)
			for (int i = piece->unit.token; i <= unit_last(&piece->unit); i++)
				if (call_kind_at(piece->code, i))
					g_hash_table_add(calls, (char *)call_text(piece->code, i));
	return calls;
}

/* A port stands without its script, unless that was asked for by name. */
static bool save_script(struct port *port, GError **err)
{
	g_autoptr(GError) why = NULL;
	int rest = 0;

	port->result->cocci =
		script_write(port->patch, &port->spellings, port->tree, port->fork, &rest, &why);
	if (why && port->options->script == SCRIPT_REQUIRED) {
		g_propagate_error(err, g_steal_pointer(&why));
		return false;
	}
	if (why)
		say(port->result->evidence, "No semantic patch was made: %s", why->message);
	else if (rest)
		say(port->result->evidence,
		    "SmPL cannot say %d of the changes. The semantic patch holds them as a diff, which spatch alone passes over.",
		    rest);
	return true;
}

static bool make_port(struct port *port, GError **err)
{
	g_autoptr(GHashTable) seen = calls_upstream(&port->cut);
	struct port_result *result = port->result;
	bool translated = false;

	if (!check_and_carry(result, port->views, port->fork, seen, port->options))
		return true;
	if (!port_account(port)) {
		port_result_conclude(result, VERDICT_APPLIED, "The fix applies%s.",
				     result->needs->len ? ", once what it needs is carried over" :
							  " as it is");
		return true;
	}
	port_result_conclude(result, VERDICT_REGENERATED,
			     "The fix does not apply as it is. Each change has one place.");
	for_each_region(&port->cut, region)
		for_each_edit(region, edit)
			translated |= edit->translated;
	return port->options->script < (translated ? SCRIPT_IF_SPATCH_RAN : SCRIPT_WANTED) ||
	       save_script(port, err);
}

static bool run_steps(struct port *port, GError **err)
{
	g_autoptr(GError) untranslated = NULL;

	port_cut(port);
	locate_regions(&port->cut, port->tree);
	spellings_init(&port->spellings, &port->cut, port->views, port->options->reference);
	spellings_learn(&port->spellings);
	if (!spellings_translate(&port->spellings, &untranslated) &&
	    untranslated->code != RB_ERROR_REFUSED && untranslated->code != RB_ERROR_TIMEOUT) {
		g_propagate_error(err, g_steal_pointer(&untranslated));
		return false;
	}
	merge_judge(&port->cut);
	port_leave_out(port);
	port_allow_for_moving_on(port);
	merge_stage(&port->cut, port->fork);
	if (!port_stage_files(port))
		return true;
	if (port_conclude(port) && port->result->verdict == VERDICT_PRESENT)
		return true;
	if (port->options->cocci)
		return port_by_script(port, err);
	if (untranslated && port->result->verdict == VERDICT_REFUSED)
		port_result_conclude(port->result, VERDICT_REFUSED,
				     "Coccinelle gave no sure result: %s", untranslated->message);
	if (!port->result->concluded && !make_port(port, err))
		return false;
	if (port->result->verdict == VERDICT_REFUSED && port->options->script)
		port->result->cocci = script_draft(port->patch, &port->cut);
	return true;
}

struct port_result *port_patch(struct tree *tree, const struct patch *patch,
			       const struct port_options *options, GError **err)
{
	static const struct port_options none;
	g_autoptr(GError) why = NULL;
	__attribute__((cleanup(port_clear))) struct port port = {
		.tree = tree,
		.patch = patch,
		.options = options ?: &none,
		.history = { git_is_top(tree_dir(tree)) ? tree_dir(tree) : NULL, NULL },
		.views = views_new(tree, options ? options->headers : NULL),
		.fork = tree_fork(tree),
	};
	const struct reference *reference = port.options->reference;

	cut_init(&port.cut);
	if (!check_paths(tree, patch, err))
		return NULL;
	port.result = port_result_new();
	if (port_is_possible(&port))
		run_steps(&port, &why);
	if (!why && reference && reference->error)
		why = g_error_copy(reference->error);
	return why ? result_of_failure(port.result, why, err) : port.result;
}
