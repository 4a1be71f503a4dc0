# The drivers on models of their devices. "make check" runs only the quick tests in this folder.

device_providers = $(or $(PROVIDERS),$(patsubst tests/devices/%/provider.sh,%,\
	$(wildcard tests/devices/*/provider.sh)))
device_packages = $(wildcard tool/packages tests/lib/packages tests/host/packages \
	tests/devices/packages $(device_providers:%=tests/devices/%/packages))
device_tests = $(wildcard tests/devices/*.bats $(device_providers:%=tests/devices/%/*.bats) \
	tests/devices/system/*.bats)

.PHONY: check-devices check-rdma
check-rdma: ## other people's RDMA programs and tests on the models [PROVIDERS=..]
	$(Q)mk/apt-install $$(grep -hv '^#' $(device_packages) | sort -u)
	$(Q)PROVIDERS='$(device_providers)' tests/run tests/devices/rdma/rdma.bats

check-devices: ## the drivers on device models in QEMU [PROVIDERS=..]
	$(Q)mk/apt-install $$(grep -hv '^#' $(device_packages) | sort -u)
	$(Q)PROVIDERS='$(device_providers)' tests/run $(if $(filter mana,$(device_providers)),\
		$(device_tests),$(filter-out %/mana-quick.bats,$(device_tests)))

.PHONY: bench-devices
bench: bench-devices
bench-devices: $(TOOL) ## instructions and DMA mappings for a packet and an MR, against the in-box drivers
	$(Q)mk/apt-install $$(grep -hv '^#' $(device_packages) | sort -u)
	$(Q)for pair in '6.1 mana' '6.1 mlx4' '6.1 mlx5' '5.10 mlx4' '5.10 mlx5'; do \
		SERIES=6.12 CC=gcc-12 tests/devices/cost/bench $$pair || exit; \
	done
