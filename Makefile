# SPDX-License-Identifier: GPL-2.0-only

RB_VERSION := $(shell cat VERSION)
Q := $(if $(V),,@)

.DEFAULT_GOAL := help
.DELETE_ON_ERROR:

# The DKMS package has neither the tool nor the tests.
-include tool/tool.mk
-include $(wildcard host/*.mk packaging/*.mk tests/*.mk tests/*/*.mk)

.PHONY: help
help: ## this list
	@sed -n 's/^\([a-z][a-z0-9-]*\):.* ## \(.*\)/\1 \2/p' $(MAKEFILE_LIST) | \
		while read -r target text; do printf '  %-20s %s\n' "$$target" "$$text"; done
