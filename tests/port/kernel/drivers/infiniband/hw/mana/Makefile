# SPDX-License-Identifier: GPL-2.0-only
obj-m += mana_ib.o

mana_ib-y := queue.o
mana_ib-y += main.o
ccflags-y += -Wall
