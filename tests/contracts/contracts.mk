# Duties that have moved between the kernel's core and the drivers. docs/compat.md has the method.

.PHONY: check-contracts
check-contracts: ## what in-box drivers and a newer core do and we may not [KERNEL_SOURCE=.. KDIR=.. PROVIDERS=..]
	$(Q)export PROVIDERS='$(PROVIDERS)'; $(if $(KERNEL_SOURCE),tests/contracts/check $(KERNEL_SOURCE) $(KDIR),\
		tests/contracts/check 5.10 && tests/contracts/check 6.1)
