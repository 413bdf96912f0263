BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2 -Wno-format-nonliteral
ALL_CFLAGS = -std=gnu11 -D_GNU_SOURCE -I. -fno-strict-aliasing -ffp-contract=off -MMD -MP $(WARNINGS) $(CFLAGS)
SOURCES := $(shell find $(wildcard vm recorder schemas analyzer) -name '*.c')

objects: $(SOURCES:%.c=$(BUILD)/obj/%.o)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -c $< -o $@

-include $(SOURCES:%.c=$(BUILD)/obj/%.d)
