# `make` builds, and installs nothing. `make help` lists the other targets.
VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 -Wno-format-nonliteral
VM_LIBRARIES := sqlite3 libzstd zlib libxxhash libseccomp libffi libedit minizip
ANALYZER_LIBRARIES := sqlite3 libzstd libxxhash libedit
EXTENSION_LIBRARIES := libzstd libxxhash

libs = $(shell $(PKG_CONFIG) --libs $(1)) -lm -pthread
VM_LINKED = $(call libs,$(VM_LIBRARIES)) -lZydis
# The HTML report carries this copy of the plotting library.
DYGRAPHS ?= /usr/share/javascript/dygraphs/dygraph.min.js
LIBRARY_CFLAGS := $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --silence-errors --cflags \
    $(sort $(VM_LIBRARIES) $(ANALYZER_LIBRARIES)) stb))
# Java's arithmetic allows no fused multiply-add, and the heap is read through many types.
LANGUAGE := -std=gnu11 -D_GNU_SOURCE -DTENURE_VERSION='"$(VERSION)"' -DDYGRAPHS='"$(DYGRAPHS)"' -I. $(LIBRARY_CFLAGS) $(CPPFLAGS) \
    -fno-strict-aliasing -ffp-contract=off
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -ffunction-sections -fdata-sections $(CFLAGS) $(FILE_CFLAGS) -MMD -MP
LINK = $(CC) $(CFLAGS) -Wl,--gc-sections,--as-needed $(LDFLAGS)
# Runs a make on all cores, unless the caller chose a number.
PARALLEL = --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

files = $(sort $(shell find $(1) -name '$(2)' 2>/dev/null))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

SOURCES := $(call files,vm recorder schemas support analyzer,*.c)
MAINS := vm/cli/main.c vm/cli/stand_in.c $(filter analyzer/%/main.c analyzer/main.c,$(SOURCES))
VM_OBJECTS := $(call objects_of,$(filter-out $(MAINS) analyzer/%,$(SOURCES)))
ANALYZER_OBJECTS := $(call objects_of,$(filter-out $(MAINS) vm/% recorder/%,$(SOURCES)) \
    $(filter vm/options/% vm/sizing/%,$(SOURCES)))
EXTENSION_OBJECTS := $(patsubst %.c,$(BUILD)/obj/extension/%.o,$(filter analyzer/trace/% schemas/% support/%,$(SOURCES)))
PRODUCTS := $(addprefix $(BUILD)/,bin/tenure bin/tenure-analyze lib/tenure.so launcher/bin/java)

.PHONY: all objects demo bench clean help
.DELETE_ON_ERROR:
.SECONDARY:

all: $(PRODUCTS)
objects: $(call objects_of,$(SOURCES))

$(BUILD)/bin/tenure: $(BUILD)/obj/vm/cli/main.o $(VM_OBJECTS)
$(BUILD)/launcher/bin/java: $(BUILD)/obj/vm/cli/stand_in.o $(VM_OBJECTS)
$(BUILD)/bin/tenure $(BUILD)/launcher/bin/java:
	@mkdir -p $(@D)
	$(call say,LINK)$(LINK) -Wl,--export-dynamic-symbol=JNI_GetCreatedJavaVMs $^ $(VM_LINKED) -o $@

$(BUILD)/bin/tenure-analyze: $(call objects_of,$(filter analyzer/%,$(MAINS))) $(ANALYZER_OBJECTS)
	@mkdir -p $(@D)
	$(call say,LINK)$(LINK) $^ $(call libs,$(ANALYZER_LIBRARIES)) -o $@

$(BUILD)/lib/tenure.so: $(EXTENSION_OBJECTS)
	@mkdir -p $(@D)
	$(call say,LINK)$(LINK) -shared $^ $(call libs,$(EXTENSION_LIBRARIES)) -o $@

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(call say,CC)$(COMPILE) -c $< -o $@

# The extension calls the SQLite that loads it, so it is compiled apart.
$(BUILD)/obj/extension/%.o: %.c
	@mkdir -p $(@D)
	$(call say,CC)$(COMPILE) -DTENURE_EXTENSION -fPIC -fvisibility=hidden -c $< -o $@

# Packing the fields of an event into vectors goes through memory, and stalls on the stores just made.
$(BUILD)/obj/vm/tracking/%.o: FILE_CFLAGS += -fno-tree-slp-vectorize
# Left to itself, gcc merges the jumps that end the interpreter's instructions, and the branch predictor loses them.
ifeq ($(findstring clang,$(shell $(CC) --version)),)
$(BUILD)/obj/vm/interpreter/loop%.o: FILE_CFLAGS += -fno-gcse -fno-crossjumping
else
WARNINGS += -Wno-gnu-variable-sized-type-not-at-end
endif

# The compiler does not list the files that a source embeds with .incbin, so each depends on those of its folder.
ASSETS := $(filter %.sql %.html %.css %.js %.gp %.txt %.java,$(call files,vm schemas analyzer,*.*))
EMBEDDERS := $(if $(ASSETS),$(shell grep -lE 'incbin|EMBED' $(SOURCES)))
$(foreach source,$(EMBEDDERS),$(eval $(call objects_of,$(source)): $(filter $(dir $(source))%,$(ASSETS))))

demo:
	@scripts/install-packages build demo
	@$(MAKE) $(PARALLEL) all
	@scripts/demo $(BUILD)

bench:
	@scripts/install-packages build demo test bench
	@$(MAKE) $(PARALLEL) all
	@TENURE_BUILD=$(BUILD) tests/bench/warm
	@TENURE_BUILD=$(BUILD) tests/bench/run
	@TENURE_BUILD=$(BUILD) tests/bench/debugger
	@TENURE_BUILD=$(BUILD) tests/bench/native
	@TENURE_BUILD=$(BUILD) tests/bench/explore

clean:
	rm -rf $(BUILD)

help:
	@echo 'make              build the programs and the SQLite extension in $(BUILD)/ (V=1 shows the commands)'
	@echo 'make demo         record, replay, query and plot a leak'
	@echo 'make test         run the tests, or those in TESTS'
	@echo 'make workloads    record and replay programs on real libraries, such as H2 and Lucene'
	@echo 'make coverage     the lines of each file that the tests, or those in TESTS, never reach'
	@echo 'make bench        measure the benchmarks beside HotSpot'
	@echo 'make lint         the order of includes, clang-format, clang-tidy and shellcheck'
	@echo 'make check        gcc and clang with warnings as errors, and the static analyzer'
	@echo 'make sanitize     a part of the tests under ASan and UBSan'
	@echo 'make fuzz         each fuzz target, for FUZZ_SECONDS or a short seeded pass'
	@echo 'make install      into DESTDIR and PREFIX; also uninstall, dist and deb'

say = $(if $(V),,@echo '$(1) $@';)

include mk/test.mk mk/check.mk mk/install.mk
-include $(call files,$(BUILD)/obj,*.d)
