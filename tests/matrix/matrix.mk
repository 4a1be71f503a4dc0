# Every provider on every kernel given. docs/support.md explains the variables.

KDIRS ?= 5.10 6.1 6.1:cloud-amd64 6.1:rt-amd64 6.12
MATRIX ?= build/matrix
TABLE ?= docs/support.md

.PHONY: matrix
matrix: $(TOOL) ## build, load and run on the models for KDIRS=..; writes docs/support.md
	$(Q)mk/apt-install $$(grep -hv '^#' $(device_packages) | sort -u)
	$(Q)PROVIDERS='$(PROVIDERS)' OWN='$(OWN)' tests/matrix/run $(abspath $(MATRIX)) $(TABLE) $(KDIRS)
