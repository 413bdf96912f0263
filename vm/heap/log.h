// The logs that -Xlog and -verbose ask for, with HotSpot's decorations. Times come from the virtual clock.
#pragma once

#include "support/error.h"
#include "vm/model/vm.h"
#include "vm/options/log_options.h"

typedef struct Log Log;

// Opens the files that vm->options name, or returns NULL. heap_create does this.
Log *log_open(Vm *vm, Error *err);
void log_close(Log *log);

bool log_wants(const Vm *vm, LogTags tags, LogLevel level);
// Writes one line to each output that wants it.
void log_line(const Vm *vm, LogTags tags, LogLevel level, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

// Turns the lines of these tags on stdout on or off, as MemoryMXBean.setVerbose does.
void log_set_verbose(Vm *vm, LogTags tags, bool verbose);
bool log_is_verbose(const Vm *vm, LogTags tags);
