# Test programs, and the targets that run them. tests/README.md describes each kind.
TEST_SOURCES := $(call files,tests,*.c)
TEST_HELPERS := $(filter-out %_test.c %_tool.c %_fuzz.c %_library.c,$(TEST_SOURCES))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(filter %_test.c,$(TEST_SOURCES)))
TEST_TOOLS := $(patsubst %.c,$(BUILD)/%,$(filter %_tool.c,$(TEST_SOURCES)))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(filter %_fuzz.c,$(TEST_SOURCES)))
ARCHIVES := $(BUILD)/obj/helpers.a $(BUILD)/obj/product.a
# It replaces a weak symbol, which is no reason for a linker to take it from an archive.
CONTAINER_HASH := $(filter %/container_hash.o,$(VM_OBJECTS))

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZED := BUILD=$(BUILD)/sanitize CC=clang CFLAGS='-O1 -gline-tables-only -DTENURE_CHECKED $(SANITIZERS)' SANITIZED_BUILD=1
SANITIZED_TESTS ?= $(shell grep -v '^\#' tests/sanitized.txt)

# The counters lie in a mapped file, so a run counts even if it is sealed or killed.
COVERAGE := -fprofile-instr-generate -fcoverage-mapping -mllvm -runtime-counter-relocation
COVERED := BUILD=$(BUILD)/coverage CC=clang CFLAGS='-O1 -DTENURE_CHECKED' LDFLAGS=-fprofile-instr-generate COVERED_BUILD=1

.PHONY: test test-programs workloads coverage sanitize fuzz fuzzers

test:
	@scripts/install-packages build demo test
	@$(MAKE) $(PARALLEL) all test-programs
	@TENURE_BUILD=$(BUILD) tests/run $(TESTS)

workloads:
	@scripts/install-packages build demo test apps
	@$(MAKE) $(PARALLEL) all
	@TENURE_BUILD=$(BUILD) tests/run tests/heap/workloads/*.java

coverage:
	@scripts/install-packages build demo test check coverage
	@$(MAKE) $(PARALLEL) $(COVERED) all test-programs
	@TENURE_BUILD=$(BUILD)/coverage TENURE_CLASSES=$(BUILD)/classes tests/coverage $(TESTS)

sanitize:
	@scripts/install-packages build demo test check
	@$(MAKE) $(PARALLEL) all
	@$(MAKE) $(PARALLEL) $(SANITIZED) all test-programs
	@TENURE_BUILD=$(BUILD)/sanitize TENURE_CLASSES=$(BUILD)/classes tests/run $(SANITIZED_TESTS)

fuzz:
	@scripts/install-packages build demo check
	@$(MAKE) $(PARALLEL) all $(TEST_TOOLS)
	@$(MAKE) $(PARALLEL) $(SANITIZED) fuzzers
	@TENURE_BUILD=$(BUILD) tests/fuzz/run $(FUZZ_TARGETS)

test-programs: $(UNIT_TESTS) $(TEST_TOOLS)
fuzzers: $(FUZZERS)

# A test takes only what it needs from the archives, and its own folder's helpers come first.
.SECONDEXPANSION:
helpers_beside = $(call objects_of,$(filter $(TEST_HELPERS),$(wildcard $(dir $(1))*.c)))
$(UNIT_TESTS) $(TEST_TOOLS) $(FUZZERS): $(BUILD)/%: $(BUILD)/obj/%.o $$(call helpers_beside,$$*) $(CONTAINER_HASH) $(ARCHIVES)
	@mkdir -p $(@D)
	$(call say,LINK)$(LINK) $(if $(filter $@,$(FUZZERS)),-fsanitize=fuzzer) $^ \
	    $(call libs,cmocka $(sort $(VM_LIBRARIES) $(ANALYZER_LIBRARIES))) -lZydis -o $@

$(BUILD)/obj/helpers.a: $(call objects_of,$(TEST_HELPERS))
$(BUILD)/obj/product.a: $(sort $(VM_OBJECTS) $(ANALYZER_OBJECTS))
$(ARCHIVES):
	@mkdir -p $(@D)
	@rm -f $@
	$(call say,AR)$(AR) qcsT $@ $^

ifdef COVERED_BUILD
$(call objects_of,$(SOURCES)): FILE_CFLAGS += $(COVERAGE)
endif

ifdef SANITIZED_BUILD
# Only the parsers report coverage, so that one sanitized build serves both the fuzzers and the tests.
FUZZED := vm/debugger/jdwp vm/classfile vm/options vm/host recorder schemas support analyzer/trace tests/fuzz
$(foreach folder,$(FUZZED),$(BUILD)/obj/$(folder)/%.o): FILE_CFLAGS += -fsanitize=fuzzer-no-link
# A check on every pointer makes the interpreter's loop take minutes to compile. ASan still watches its accesses.
$(BUILD)/obj/vm/interpreter/loop%.o: FILE_CFLAGS += -fno-sanitize=null,alignment,pointer-overflow,object-size
# The macros of glibc's obstacks align by adding to a null pointer.
$(call objects_of,vm/compiler/ir/ir.c vm/compiler/frontend/slots.c): FILE_CFLAGS += -fno-sanitize=pointer-overflow
endif

# Each inline check adds branches to the interpreter's one large function, and clang would need minutes for it.
ifdef FUZZ_COVERAGE
$(BUILD)/obj/vm/interpreter/loop%.o: override CFLAGS += -fsanitize-address-outline-instrumentation \
    -fno-sanitize=null,alignment,pointer-overflow,object-size
endif
