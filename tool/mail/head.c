// SPDX-License-Identifier: GPL-2.0-only
/*
 * Title, author and date, in a mail, in git show's output or on a cgit page. A text may have
 * several such heads: of a notice or a forward around the patch, and of what its changelog quotes.
 */
#include "mail/head.h"

#include <stdlib.h>
#include <string.h>

#include "mail/people.h"
#include "mail/text.h"

/* Only a name with a hyphen tells a header without the space from prose. */
#define HEADER "^(?:[A-Z][A-Za-z-]*:(?:\\s|$)|\\w+-[\\w.-]+:|(?:From|Subject|To|Cc|Bcc):)"
#define TRAILER "^(?![Xx]-)(?:Fixes|Link|[A-Za-z-]+-by):"
#define TRANSPORT                                                                                   \
	"(?i)^(?:(?:X|List|Content|DKIM|ARC|MIME|Return|Authentication|Delivered|Thread)-[\\w.-]+|" \
	"Received|Bcc|References|In-Reply-To|User-Agent):"
#define SHA "([0-9a-f]{12,40})\\b"
#define FROM_LINE "^>?From [0-9a-f]{40} Mon Sep 17"
#define CGIT_ROW "^[| \t]*+(?:author|committer|commit|tree|parent|download)[ \t]*[|\t]"
#define HANDS_OVER "(?i)^[-> ]*(?:>8|8<)[-<>8 ]*$|^[- ]*(?:Begin )?(?:forwarded|original) message"
#define MAX_HEADS 32

enum head_kind {
	HEAD_MAIL,
	HEAD_SHOW,
	HEAD_CGIT
};

struct head {
	enum head_kind kind;
	char **top, **body;
	struct patch *fields;
	bool from_git; /* format-patch's first line is above it */
	bool passes_on; /* by its subject, it is about a patch and is none */
	bool indented;
};

bool head_is_in(const char *text, bool commits)
{
	return text_matches("^(?:Subject:|From [0-9a-f]{40} )", text) ||
	       (commits && text_matches("^commit [0-9a-f]{40}\\b", text));
}

static void tag_read(struct posting *posting, const char *subject)
{
	g_autofree char *brackets = text_find(
		"(?i)^\\s*(?:(?:Re|Fwd?|AW|WG): *){0,9}((?:\\[[^]]*\\] *){1,9})", subject);
	g_autofree char *lower = g_ascii_strdown(brackets ?: "", -1);
	g_autofree char *number = text_find("(?<![\\w.])(\\d{1,4}/\\d{1,4})\\b", lower);
	g_autofree char *version = text_find("(?:\\b|patch ?)v(\\d{1,3})\\b(?!\\.)", lower);
	g_autoptr(GString) tag = g_string_new(lower);

	if (number) {
		posting->number = strtoul(number, NULL, 10);
		posting->total = strtoul(strchr(number, '/') + 1, NULL, 10);
	}
	if (version)
		posting->version = strtoul(version, NULL, 10);
	posting->resend |= text_matches("resen[dt]|repost", lower);
	posting->reply = text_matches("(?i)^\\s*(?:\\[[^]]*\\] *)?(?:Re|AW):", subject);
	text_replace(tag, "(?:[][,_ ]|v\\d+\\b(?!\\.)|\\d+/\\d+|resen[dt]|repost)+", " ");
	text_set(&posting->tag, g_strdup(tag->str));
}

static void subject_read(struct head *head, const char *subject)
{
	g_autoptr(GString) title = g_string_new(subject);

	text_replace(title, "\\s+", " ");
	tag_read(&head->fields->posting, title->str);
	head->passes_on = text_matches("(?i)^ ?(?:\\[[^]]*\\] *)?(?:Re|Fwd?|AW|WG):", title->str);
	text_replace(title, "(?i)^(?: ?(?:(?:Re|Fwd?|AW|WG):|\\[[^]]*\\])){0,20} ?", "");
	head->passes_on |= text_replace(
		title,
		"^(?:FAILED: [pP]atch|Patch) \"(?:\\[PATCH\\] )?(.*)\" (?:failed|has been).*",
		"\\1");
	text_set(&head->fields->title, g_strdup(title->str));
}

/* Whether a line that lost its indentation still belongs to the header above it. */
static bool continues_header(char **line)
{
	return !text_is_blank(*line) && !text_matches(HEADER "|^commit |^\\[ Upstream", *line) &&
	       (g_ascii_isspace(**line) || (strlen(line[-1]) > 55 && line[1] &&
					    (text_is_blank(line[1]) || g_ascii_islower(**line) ||
					     text_matches("^(?:From|Date|To|Cc):", line[1]))));
}

/* All up to the paragraph's last header of a relay's is header, however it is spelled. */
static char **transport_end(char **line)
{
	char **end = line;

	for (; *line && !text_is_blank(*line) && !text_matches(TRAILER, *line); line++)
		if (text_matches(TRANSPORT, *line) ||
		    (line == end && text_matches("^[A-Za-z][\\w.-]*:(?!//)", *line) && line[1] &&
		     (text_is_blank(line[1]) || text_matches("^[A-Za-z][\\w.-]*:", line[1]))))
			end = line + 1;
	return end;
}

static void header_take(struct head *head, const char *header, GString *others)
{
	struct patch *fields = head->fields;
	const char *value = strchr(header, ':') ? strchr(header, ':') + 1 : "";

	if (text_matches("^(?:From|Author):", header)) {
		people_set_author(fields, value);
	} else if (text_matches("^(?:Author)?Date:", header)) {
		text_set(&fields->date, g_strdup(value));
	} else if (g_str_has_prefix(header, "Subject:")) {
		subject_read(head, value);
	} else if (text_matches("(?i)^Message-ID:", header)) {
		text_set(&fields->posting.message_id, text_find("(<[^<>]+>)", value));
	} else if (text_matches("(?i)^(?:References|In-Reply-To):", header)) {
		text_set(&fields->posting.references,
			 g_strconcat(value, fields->posting.references, NULL));
	} else if (text_matches("(?i)^(?:X-Original-From|Reply-To|Cc):", header)) {
		g_string_append_printf(others, "%s\n", header);
	}
}

/* Reads a run of headers, and returns the line after them. */
static char **headers_read(struct head *head, char **line)
{
	g_autoptr(GString) others = g_string_new(NULL);
	g_autofree char *original = NULL;
	char **sure = transport_end(line);

	while (line < sure ||
	       (*line && text_matches(HEADER, *line) && !text_matches(TRAILER, *line))) {
		g_autoptr(GString) header = g_string_new(*line);

		for (line++; *line && continues_header(line) &&
			     !(line < sure && text_matches("^[\\w.-]+:", *line));
		     line++)
			g_string_append_printf(header, " %s", text_skip_space(*line));
		header_take(head, header->str, others);
		if (line >= sure && *line && text_matches("^[a-z]+:", *line))
			sure = transport_end(line);
	}
	/* A list that puts its own address in From: keeps the sender's in one of these. */
	original = text_find("(?i)^X-Original-From:(.*@.*)", others->str);
	if (original)
		people_set_author(head->fields, original);
	else if (!head->fields->author_email)
		people_reveal_all(head->fields, others->str);
	return line;
}

static void mail_head_read(struct head *head, char **first)
{
	char **subject = head->top, **line;

	for (char **above = subject; above > first && !text_is_blank(above[-1]); above--) {
		if (text_matches(HEADER, above[-1]))
			head->top = above - 1;
		else if (!g_ascii_isspace(above[-1][0]) && !text_matches("^\\w+:", above[-1]) &&
			 !(above - 1 > first && text_matches(TRANSPORT, above[-2])))
			break;
	}
	for (line = head->top; line <= subject;)
		line = MAX(headers_read(head, line), line + 1);
	/* Some archives set each header apart, and a sender names the author in the body. */
	while (*(line = text_skip_blank(line))) {
		if (text_matches("^(?:From|Date|To|Cc|Message-I[dD]): +\\S", *line) &&
		    !text_matches("(?i)^Cc:.*\\bstable@", *line))
			line = headers_read(head, line);
		else if (text_matches("-stable review patch\\.|^-{10,}$", *line))
			line++;
		else
			break;
	}
	head->body = line;
	for (line = head->top; line > first && !head->from_git; line--) {
		head->from_git = text_matches(FROM_LINE, line[-1]);
		if (!head->from_git)
			continue;
		head->top = line - 1;
		head->fields->own_id = text_find("From (?!0{40})" SHA, *head->top);
	}
}

static void show_head_read(struct head *head)
{
	g_autoptr(GString) title = g_string_new(NULL);
	char **line = text_skip_blank(headers_read(head, head->top + 1));

	head->fields->own_id = text_find(SHA, *head->top);
	head->indented = *line && g_str_has_prefix(*line, "    ");
	for (; *line && !text_is_blank(*line); line++)
		g_string_append_printf(title, " %s", text_skip_space(*line));
	text_set(&head->fields->title, g_strdup(title->str));
	head->body = line;
}

static void cgit_head_read(struct head *head)
{
	char **line = head->top;

	for (; *line && (text_matches(CGIT_ROW "|^[-| ]*$", *line)); line++) {
		g_autofree char *author = text_find("^[| \t]*author[| \t]+([^|\t]+)", *line);

		if (author) {
			people_set_author(head->fields, author);
			text_set(&head->fields->date,
				 text_find("(\\d{4}-\\d\\d-\\d\\d [\\d:]+ [-+]\\d{4})", *line));
		}
		/* A published commit's. */
		text_set(&head->fields->upstream, text_find("^[| \t]*commit[| \t]+" SHA, *line));
	}
	if (*line)
		text_set(&head->fields->title, g_strdup(*line++));
	head->body = line;
}

/* The next head at or below line. */
static bool head_next(struct head *head, char **first)
{
	char **line = first;

	for (*head = (struct head){ 0 }; *line; line++) {
		if (g_str_has_prefix(*line, "Subject:"))
			head->kind = HEAD_MAIL;
		else if (text_matches("^commit [0-9a-f]{40}(?: \\(.*\\))?$", *line) && line[1] &&
			 text_matches("^(?:Author|Merge):", line[1]))
			head->kind = HEAD_SHOW;
		else if (text_matches("^[| \t]*+author[ \t]*[|\t]", *line))
			head->kind = HEAD_CGIT;
		else
			continue;
		break;
	}
	if (!*line)
		return false;
	head->top = line;
	head->fields = patch_new(NULL);
	if (head->kind == HEAD_MAIL)
		mail_head_read(head, first);
	else if (head->kind == HEAD_SHOW)
		show_head_read(head);
	else
		cgit_head_read(head);
	return true;
}

static bool has_patch_tag(const struct head *head)
{
	const struct posting *posting = &head->fields->posting;

	return posting->number ||
	       (!posting->total && text_matches("patch|rfc", posting->tag ?: ""));
}

/* Whether outer is a patch's own head, so that what follows may be its changelog. */
static bool is_patch(const struct head *outer, const struct head *inner)
{
	const struct patch *fields = outer->fields;

	if (outer->passes_on || (!fields->author_name && !fields->author_email))
		return false;
	if (outer->kind != HEAD_MAIL)
		return outer->kind == HEAD_SHOW ? !outer->indented : !!fields->upstream;
	if (fields->posting.total && !fields->posting.number)
		return false;
	return outer->from_git || has_patch_tag(outer) ||
	       (!inner->from_git && text_matches("^\\S+: ", fields->title ?: "") &&
		people_author_signs(fields, inner->body));
}

/* A page may cut a title short. */
static bool same_title(const char *outer, const char *inner)
{
	return outer && inner && !strncmp(outer, inner, MAX(strlen(outer), 40));
}

/* Whether text of the mail's own goes on below a commit that git log has indented. */
static bool prose_follows(const struct head *commit)
{
	char **line = text_find_outdent(commit->body);

	return commit->indented && *line &&
	       !text_matches("^(?:[\\w-]+-by:|Notes\\b|---\\s*$|```| \\S|\\(cherry |\\[)", *line);
}

static bool is_quoted(const struct head *outer, const struct head *inner)
{
	char **above = inner->top;

	if (inner->kind == HEAD_CGIT && !inner->fields->upstream)
		return true;
	if (same_title(outer->fields->title, inner->fields->title))
		return false;
	if (prose_follows(inner))
		return true;
	if (!is_patch(outer, inner))
		return false;
	while (above > outer->body && text_is_blank(above[-1]))
		above--;
	if (above == outer->body)
		return inner->kind != HEAD_MAIL &&
		       people_author_signs(outer->fields, inner->body) &&
		       !people_author_signs(inner->fields, inner->body);
	if (inner->kind == HEAD_MAIL && text_matches(HANDS_OVER, above[-1]))
		return false;
	/* The last to sign tells whose the diff is. */
	return !people_author_signs(inner->fields, inner->body) ||
	       (people_author_signs(outer->fields, inner->body) &&
		!(has_patch_tag(inner) &&
		  text_find_line(outer->body, "^Signed-off-by:") < inner->top));
}

static void take(char **to, char **from)
{
	text_set(to, g_steal_pointer(from));
}

/* A mail's place in its series is that of the outermost subject that gives one. */
static void fields_take(struct patch *patch, struct head *head, bool keeps_sender)
{
	struct patch *fields = head->fields;
	struct posting *posting = &patch->posting;

	if (!keeps_sender || fields->author_name || fields->author_email) {
		g_clear_pointer(&patch->author_name, g_free);
		g_clear_pointer(&patch->author_email, g_free);
		g_clear_pointer(&patch->date, g_free);
	}
	g_clear_pointer(&patch->own_id, g_free);
	g_clear_pointer(&patch->upstream, g_free);
	text_set(&patch->title, g_strdup(fields->title));
	text_set(&patch->author_name, g_strdup(fields->author_name));
	text_set(&patch->author_email, g_strdup(fields->author_email));
	take(&patch->date, &fields->date);
	take(&patch->own_id, &fields->own_id);
	text_set(&patch->upstream, g_strdup(fields->upstream));
	if (!keeps_sender || !posting->tag) {
		text_set(&posting->tag, g_strdup(fields->posting.tag));
		posting->version = fields->posting.version;
		posting->number = fields->posting.number;
		posting->total = fields->posting.total;
		posting->resend = fields->posting.resend;
	}
	posting->reply = fields->posting.reply;
	take(&posting->message_id, &fields->posting.message_id);
	take(&posting->references, &fields->posting.references);
}

char **head_read(struct patch *patch, char **lines, bool *indented)
{
	struct head outer, inner;
	char **next;

	if (!head_next(&outer, lines))
		return NULL;
	fields_take(patch, &outer, false);
	next = outer.body;
	for (int quoted = 0; quoted < MAX_HEADS && head_next(&inner, next); next = inner.body) {
		if (is_quoted(&outer, &inner)) {
			patch_free(inner.fields);
			quoted++;
			continue;
		}
		fields_take(patch, &inner, is_patch(&outer, &inner));
		patch_free(outer.fields);
		outer = inner;
	}
	patch_free(outer.fields);
	*indented = outer.indented;
	return outer.body;
}
