# Linters see all of our code; type checks see the source alone.

lint_files = install test \
	$(shell find $(wildcard tool compat src tests host packaging debian rpm .ci mk) -type f)
lint_shell = $(sort $(filter %.sh %.bash %.bats,$(lint_files)) \
	$(shell grep -lE '^.!(/usr/bin/env |/bin/)(ba)?sh' $(lint_files)))

.PHONY: lint lint-python lint-format lint-layout lint-shell lint-tool
lint: lint-python lint-layout lint-format lint-shell lint-tool ## clang-format, shellcheck, -Werror, clang-tidy, sparse

lint-format:
	$(Q)clang-format --dry-run -Werror $(filter %.c %.h,$(lint_files))

lint-layout: ## the order of includes in tool/, and no circle
	$(Q)tests/lint-layout tool

lint-python:
	$(Q)pyflakes3 $(sort $(filter %.py,$(lint_files)) $(shell grep -l '^.!/usr/bin/python3' $(lint_files)))

lint-shell:
	$(Q)shellcheck -x $(lint_shell)

lint-tool: $(TOOL_SRCS:%.c=build/%.tidy)

build/tool/%.tidy: tool/%.c build/tool/%.o .clang-tidy
	@echo '  TIDY    $<'
	$(Q)$(HOSTCC) $(TOOL_CPPFLAGS) -Wall -Wextra -Werror -O2 -S -o /dev/null $<
	$(Q)clang-tidy --quiet $< -- $(TOOL_CPPFLAGS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@
