/* SPDX-License-Identifier: GPL-2.0-only */
#ifndef RB_CMD_H
#define RB_CMD_H

/* Every command exits with this on bad usage or input. */
#define EXIT_USAGE 2

/* argv[0] is the command's name. Each returns the exit status. */
int cmd_source(int argc, char **argv);
int cmd_status(int argc, char **argv);
int cmd_prepare(int argc, char **argv);
int cmd_fix(int argc, char **argv);
int cmd_port(int argc, char **argv);

#endif
