/* SPDX-License-Identifier: GPL-2.0-only */
/*
 * The PCI function through which a guest's modelctl talks to the models. The guest writes a
 * request to the start of BAR 0, byte by byte. Its closing zero runs it. Reading then gives
 * '+' for success or '-', and the reply.
 */
#ifndef MODEL_CONTROL_H
#define MODEL_CONTROL_H

/* The harness puts it in this slot. */
#define CONTROL_BAR "/sys/bus/pci/devices/0000:00:1d.0/resource0"
/* A whole page, whatever the guest's page size. */
#define CONTROL_SIZE 65536

#endif
