# Checks that read the code without running it. One file at a time: make tidy/vm/heap/heap.c analyze/vm/heap/heap.c
HEADERS := $(call files,vm recorder schemas support analyzer tests,*.h)
SHELL_SCRIPTS = $(sort $(shell grep -rlE --exclude='*.md' '^\#!.*\bbash$$|^\# shellcheck shell=' .ci scripts tests $(wildcard examples packaging)))
TIDY_JOBS := $(addprefix tidy/,$(SOURCES) $(TEST_SOURCES))
ANALYZE_JOBS := $(addprefix analyze/,$(SOURCES))

.PHONY: lint check format check-format check-shell check-layers check-page $(TIDY_JOBS) $(ANALYZE_JOBS)

lint:
	@scripts/install-packages build test check
	@$(MAKE) $(PARALLEL) --keep-going --output-sync check-layers check-format check-shell check-page $(TIDY_JOBS)
	@echo 'lint: no findings'

check:
	@scripts/install-packages build demo check
	@$(MAKE) $(PARALLEL) --keep-going --silent BUILD=$(BUILD)/gcc CC=gcc CFLAGS='-O2 -Werror' V=1 objects
	@$(MAKE) $(PARALLEL) --keep-going --silent BUILD=$(BUILD)/clang CC=clang CFLAGS='-O2 -Werror' V=1 all
	@$(MAKE) $(PARALLEL) --keep-going --output-sync $(ANALYZE_JOBS)
	@echo 'check: no findings'

format:
	@clang-format -i $(SOURCES) $(TEST_SOURCES) $(HEADERS)

check-format:
	@clang-format --dry-run --Werror $(SOURCES) $(TEST_SOURCES) $(HEADERS)

check-layers:
	@scripts/check-layers

check-page:
	@tools=$$(scripts/install-node-tools) && export NODE_PATH=$$tools && \
	    "$$tools/.bin/eslint" --config tests/browser/eslint.config.js analyzer/html/script tests/browser && \
	    "$$tools/.bin/stylelint" --config "$$tools/stylelint-config-recommended/index.js" analyzer/html/page.css

check-shell:
	@shellcheck --external-sources $(SHELL_SCRIPTS)

tidy/%_library.c: LANGUAGE += $(foreach folder,include include/linux,-isystem $(shell scripts/find-jdk 17)/$(folder))
$(TIDY_JOBS): tidy/%:
	@clang-tidy --quiet $* -- $(LANGUAGE) -fno-caret-diagnostics

$(ANALYZE_JOBS): analyze/%:
	@clang --analyze --analyzer-output text -Xanalyzer -analyzer-werror -Xanalyzer -analyzer-config \
	    -Xanalyzer max-nodes=40000 $(LANGUAGE) $* -o /dev/null
