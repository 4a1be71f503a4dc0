# The drivers on models of their devices. "make check" runs only the quick tests in this folder.

device_providers = $(or $(PROVIDERS),$(patsubst tests/devices/%/provider.sh,%,\
	$(wildcard tests/devices/*/provider.sh)))
device_tests = $(foreach provider,$(device_providers),$(wildcard tests/devices/$(provider)/*.bats))

.PHONY: check-devices
check-devices: $(TOOL) ## the drivers on device models in QEMU [PROVIDERS=..]
	$(Q)tests/devices/install-packages
	$(Q)tests/run $(device_tests)
