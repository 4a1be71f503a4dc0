/* SPDX-License-Identifier: GPL-2.0-only */
/* What the steps of the verbs program share. A step returns false at its first failure. */
#ifndef VERBS_H
#define VERBS_H

#include <errno.h>
#include <infiniband/verbs.h>
#include <stdbool.h>

#define PORT 1

struct step {
	const char *name;
	bool (*run)(void);
};

/* A provider may add steps, in its own guest/verbs-*.c. The list ends with an empty entry. */
extern const struct step provider_steps[] __attribute__((weak));

extern struct ibv_context *context;
/* The objects are going to be held, so steps leave them in their working state. */
extern bool holding;

/* Prints a result. It must be the same in every run: no address, no object number. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

bool succeeded(const char *call, int error);
bool equal(const char *what, unsigned long long value, unsigned long long expected);

/* Calls a verb that returns 0, an errno, or -1 with errno set. */
#define CALL(verb, ...) succeeded(#verb, verb(__VA_ARGS__))
#define SHOW(value) say("%s = %llu", #value, (unsigned long long)(value))
#define EXPECT(value, expected) equal(#value, value, expected)

enum kind {
	PD,
	MR,
	MW,
	CHANNEL,
	CQ,
	QP,
	SRQ,
	AH,
	WQ,
	IND_TABLE,
	FLOW,
	XRCD
};

/* Returns @object, which is destroyed after the step, before those that were made earlier. */
void *keep(const char *call, enum kind kind, void *object);
#define MAKE(kind, verb, ...) keep(#verb, kind, verb(__VA_ARGS__))

/* What verbs-forge.c changes in the requests that follow. */
extern struct forgery {
	/* Unless negative, the type of a new QP. */
	int qp_type;
	/* Unless 0, the attribute of this kind of object that gets a bad address. */
	unsigned int object, answer;
	/* Counts the changes. */
	unsigned int made;
} forgery;

/* The path to the port itself. */
bool own_address(struct ibv_ah_attr *address);

bool step_device(void);
bool step_port(void);
bool step_pd(void);
bool step_mr(void);
bool step_rereg(void);
bool step_mw(void);
bool step_cq(void);
bool step_cq_ex(void);
bool step_cq_resize(void);
bool step_cq_moderate(void);
bool step_ah(void);

bool step_rc(void);
bool step_rc_unqueried(void);
bool step_uc(void);
bool step_ud(void);
bool step_mcast(void);
bool step_raw(void);
bool step_flow(void);
bool step_srq(void);
bool step_xrc(void);
bool step_wq(void);
bool step_wq_started(void);

bool step_bad_types(void);
bool step_bad_ports(void);
bool step_bad_sizes(void);

#endif
