/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CMD_PORT_REPORT_H
#define RB_CMD_PORT_REPORT_H

#include <stdio.h>

#include "port/job.h"

void job_report(const struct job *job, FILE *to);
void job_report_json(const struct job *job, const char *error);

#endif
