// SPDX-License-Identifier: GPL-2.0-only
/* The log of firmware commands and rejections, and the choice of the command to fail. */
#include "log.h"

static FILE *log_file;
static char phase[64] = "boot";
static unsigned int count;

static struct {
	unsigned int countdown;
	GSList *spared;
	GRegex *only;
	char outcome[160];
	/* What failed in each round, or NULL. */
	GPtrArray *rounds;
	const char *latest;
	/* How often each command has come in this round. */
	GHashTable *seen;
} fault = { .outcome = "none" };

bool log_open(const char *path)
{
	log_file = fopen(path, "w");
	if (log_file)
		setlinebuf(log_file);
	return log_file;
}

static G_GNUC_PRINTF(1, 2) void log_line(const char *format, ...)
{
	FILE *file = log_file ?: stderr;
	va_list args;

	va_start(args, format);
	vfprintf(file, format, args);
	va_end(args);
	fputc('\n', file);
}

#define FORMATTED(format)                              \
	({                                             \
		va_list args;                          \
		char *text;                            \
		va_start(args, format);                \
		text = g_strdup_vprintf(format, args); \
		va_end(args);                          \
		text;                                  \
	})

void log_phase(const char *name)
{
	g_strlcpy(phase, name, sizeof(phase));
	log_line("phase %s", name);
}

void log_big_send(size_t size)
{
	log_line("big %zu", size);
}

unsigned int log_count(void)
{
	return count;
}

void log_problem(unsigned int round, const char *format, ...)
{
	g_autofree char *problem = FORMATTED(format);
	const char *cause = round ? fault.rounds->pdata[round - 1] ?: fault.latest : fault.latest;

	if (cause)
		log_line("%s, after %s", problem, cause);
	else
		log_line("%s", problem);
}

void fault_arm(unsigned int nth)
{
	if (!fault.rounds) {
		fault.rounds = g_ptr_array_new();
		fault.seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	}
	g_hash_table_remove_all(fault.seen);
	g_ptr_array_add(fault.rounds, NULL);
	fault.countdown = nth;
	strcpy(fault.outcome, "none");
}

unsigned int fault_round(void)
{
	return fault.rounds ? fault.rounds->len : 0;
}

void fault_spare(const char *command)
{
	fault.spared = g_slist_prepend(fault.spared, g_strdup(command));
}

bool fault_only(const char *pattern)
{
	g_autofree char *whole = g_strdup_printf("^(%s)(#[0-9]+)?$", pattern);

	g_clear_pointer(&fault.only, g_regex_unref);
	fault.only = g_regex_new(whole, 0, 0, NULL);
	return fault.only;
}

const char *fault_outcome(void)
{
	return fault.outcome;
}

/* Whether the command that has just been counted lies between the first FIRST and the first LAST. */
static bool in_span(const char *span, const char *name)
{
	g_auto(GStrv) parts = g_strsplit_set(span, "/.", -1);

	return g_strv_length(parts) == 4 && g_str_equal(parts[0], phase) &&
	       g_hash_table_contains(fault.seen, parts[1]) &&
	       GPOINTER_TO_UINT(g_hash_table_lookup(fault.seen, parts[3])) ==
		       g_str_equal(name, parts[3]);
}

static bool is_spared(const char *command, const char *name)
{
	for (GSList *entry = fault.spared; entry; entry = entry->next)
		if (g_str_equal(entry->data, command) || in_span(entry->data, name))
			return true;
	return false;
}

static bool fault_is_due(const char *name)
{
	g_autofree char *command = NULL;
	unsigned int number;
	bool due;

	count++;
	if (!fault.countdown)
		return false;
	number = GPOINTER_TO_UINT(g_hash_table_lookup(fault.seen, name)) + 1;
	g_hash_table_insert(fault.seen, g_strdup(name), GUINT_TO_POINTER(number));
	command = g_strdup_printf("%s/%s#%u", phase, name, number);
	if ((fault.only && !g_regex_match(fault.only, command, 0, NULL)) || --fault.countdown)
		return false;

	due = !is_spared(command, name);
	snprintf(fault.outcome, sizeof(fault.outcome), "%s %s/%s", due ? "failed" : "spared", phase,
		 name);
	log_line("fault %s#%u", fault.outcome, number);
	if (due)
		fault.latest = fault.rounds->pdata[fault_round() - 1] = g_strdup(fault.outcome);
	return due;
}

bool model_command_begin(struct model *m, const char *name, unsigned int flags)
{
	g_assert(!m->in_command);
	m->in_command = true;
	m->command_flags = flags;
	m->failing = !(flags & MODEL_BACKGROUND) && fault_is_due(name);
	g_string_assign(m->command, name);
	return m->failing;
}

void model_command_end(struct model *m, unsigned int status)
{
	log_line("%s %s -> %#x", m->command_flags & MODEL_BACKGROUND ? "background" : "cmd",
		 m->command->str, status);
	m->in_command = false;
	m->failing = false;
}

void model_detail(struct model *m, const char *format, ...)
{
	g_autofree char *detail = FORMATTED(format);

	g_string_append_printf(m->command, " %s", detail);
}

void model_reject(struct model *m, const char *format, ...)
{
	g_autofree char *reason = FORMATTED(format);

	log_problem(fault_round(), "reject %s: %s",
		    m->in_command ? m->command->str : "outside commands", reason);
}

void model_note(struct model *m, const char *format, ...)
{
	g_autofree char *note = FORMATTED(format);

	log_line("note %s", note);
}
