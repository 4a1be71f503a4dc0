# Tests and benchmarks. A folder under tests/ adds its own targets in a .mk file.

# TESTS narrows a run: make check TESTS=tests/port
TESTS ?= $(wildcard tests/*/*.bats) $(UNIT_TESTS)

.PHONY: check bench
check: $(TOOL) $(UNIT_TESTS) ## the tests that CI runs
	$(Q)tests/run $(TESTS)

bench: ## every benchmark
