/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CMD_PORT_DELIVER_H
#define RB_CMD_PORT_DELIVER_H

#include "port/job.h"

/* Writes mails, semantic patches and trees. Sets *text if that goes to standard output. */
bool job_deliver(struct job *job, char **text, GError **err);

#endif
