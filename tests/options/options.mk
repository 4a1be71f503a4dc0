# The drivers on configurations that no distribution has. docs/compat.md has the method.

KERNEL_SOURCES ?= 5.10 6.12

.PHONY: check-options
check-options: $(TOOL) ## flip each option that the drivers test [KERNEL_SOURCES=.. TOGETHER=..]
	$(Q)mk/apt-install $$(cat tests/options/packages)
	$(Q)PROVIDERS='$(PROVIDERS)' tests/options/check $(KERNEL_SOURCES)
