# The pipeline's long runs, and sparse for the compat layer.

.PHONY: check-builds bench-pipeline lint-compat
check-builds: $(TOOL) ## own-source builds on 6.1 and 5.10; all providers' code on 6.12
	$(Q)NO_COST_PROVIDERS='$(ALL_PROVIDERS)' tests/run tests/pipeline/no-cost.bats tests/pipeline/long

bench: bench-pipeline
bench-pipeline: $(TOOL) ## probes, builds and memory against plain kbuild
	$(Q)tests/pipeline/bench $(PROVIDERS)

lint: lint-compat
lint-compat:
	$(Q)tests/pipeline/sparse-compat
